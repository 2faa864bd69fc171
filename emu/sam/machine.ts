/** A board and its firmware, seen as a `Machine`. */

import type { DiscDrive, Machine, Stop } from "../machine.ts";
import { readPointer } from "../media/sam_pointer.ts";
import { keepState, type Part, type SavedParts } from "../state.ts";
import type { Board, Processor } from "./board.ts";
import { glyph, screenText } from "./firmware/screen_text.ts";
import { NVARS, SAVARS, systemVariables } from "./firmware/system_variables.ts";
import { PAGE_SIZE } from "./hardware.ts";
import { migrationsFor } from "./migrations.ts";
import { spec } from "./spec.ts";

export interface Firmware extends Processor {
  readonly stop?: Stop;
}

export interface Fittings {
  firmwareName: string;
  /** What has state besides the board. */
  parts?: Record<string, Part>;
  driveParts?: Record<string, Part>;
  drive?: DiscDrive;
}

export function toMachine(board: Board, firmware: Firmware, fittings: Fittings): Machine {
  const { cpu, video, saa, keys, sound, ram, rom } = board;
  const { driveParts = {} } = fittings;
  const deck = board.cassette?.deck;
  const tapeParts = deck && { deck, recorder: deck.recorder };
  const idle = (parts: Record<string, Part> = {}): SavedParts =>
    Object.fromEntries(Object.entries(parts).map(([name, part]) => [name, part.save()]));
  const migrations = migrationsFor(idle(driveParts), idle(tapeParts));
  const format = { machine: spec.id, firmware: fittings.firmwareName, migrations };
  const parts = {
    cpu,
    video,
    saa,
    keys,
    sound,
    board,
    ...fittings.parts,
    ...driveParts,
    ...tapeParts,
  };
  return {
    spec,
    picture: video,
    sound,
    drive: fittings.drive,
    tape: deck,
    get stop(): Stop | undefined {
      return firmware.stop;
    },
    runFrame: (outputs) => board.runFrame(firmware, outputs),
    setKey: (key, down) => keys.setKey(key, down),
    watchKeyReads: (listener) => void (keys.onRead = listener),
    watchPath: (listener) => cpu.watchPath(listener, ram.length),
    // BASIC's addresses are ROM0 and then every page of RAM in turn.
    peek: (address) => (address < PAGE_SIZE ? rom[address] : ram[address - PAGE_SIZE]) ?? 0xff,
    poke: (address, byte) => void (ram[address - PAGE_SIZE] = byte),
    screenText: () => screenText(board),
    screenMemory: () => board.screenMemory(),
    variableMemory: () =>
      [NVARS, SAVARS].map((pointer) => ram.subarray(readPointer(systemVariables(ram), pointer))),
    glyph: (code) => glyph(board, code),
    ...keepState(format, parts),
  };
}
