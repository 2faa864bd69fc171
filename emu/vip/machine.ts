/** A board and its firmware, seen as a `Machine`. */

import { type DigitRow, glyph, readDigits } from "../chip8_language/digits.ts";
import { KEYPAD_DEMONSTRATION } from "../chip8_language/program.ts";
import { BYTES_PER_LINE, PICTURE_WIDTH } from "../chips/cdp1861.ts";
import { InputError } from "../errors.ts";
import type { Machine, StartOptions, Stop } from "../machine.ts";
import { lengthenOverhang } from "../sound_buffer.ts";
import { keepState, type Part } from "../state.ts";
import { Board, type Processor } from "./board.ts";
import { digitAddress } from "./digits.ts";
import { MAX_PROGRAM_SIZE, PROGRAM_START, R, RAM_SIZE } from "./layout.ts";
import { displaySize } from "./patches.ts";
import { spec } from "./spec.ts";

/** When in its frame the program starts. */
export const START_CYCLE = 338;

export interface Firmware {
  name: string;
  processor: Processor & { readonly stop?: Stop };
  parts: Record<string, Part>;
}

export function boardWithProgram(rom: Uint8Array, { media }: StartOptions): Board {
  if (media && media.kind !== "program") throw new InputError(`the VIP takes no ${media.kind}`);
  const program = media?.bytes ?? KEYPAD_DEMONSTRATION;
  if (program.length > MAX_PROGRAM_SIZE) {
    throw new InputError(
      `the program has ${program.length} bytes; a VIP holds ${MAX_PROGRAM_SIZE}`,
    );
  }
  const board = new Board(rom);
  board.ram.set(program, PROGRAM_START);
  return board;
}

export function toMachine(board: Board, firmware: Firmware, { seed }: StartOptions): Machine {
  const { cpu, video, keys, sound, ram } = board;
  const { processor } = firmware;
  const format = { machine: spec.id, firmware: firmware.name, migrations: [lengthenOverhang] };
  const parts = { cpu, video, keys, sound, board, ...firmware.parts };
  // The random state has 16 bits. Hashing keeps neighbouring seeds from being a frame apart.
  if (seed !== undefined) cpu.r[R.Random] = Math.imul(seed, 0x9e3779b1) >>> 16;

  const screenMemory = (): Uint8Array =>
    new Uint8Array(displaySize(board)).map((_, at) =>
      board.read((cpu.r[R.DisplayPage] & 0xff00) + at)
    );
  const digitRow: DigitRow = (digit, y) => board.read(digitAddress(board, digit) + y);
  return {
    spec,
    picture: video,
    sound,
    drive: undefined,
    get stop() {
      return processor.stop;
    },
    runFrame: (outputs) => board.runFrame(processor, outputs),
    setKey: (key, down) => keys.setKey(key, down),
    watchKeyReads: (listener) => void (keys.onRead = listener),
    watchPath: (listener) => void (board.path = listener),
    peek: (address) => ram[address & RAM_SIZE - 1],
    poke: (address, byte) => void (ram[address & RAM_SIZE - 1] = byte),
    screenText() {
      const display = screenMemory();
      return readDigits(digitRow, {
        width: PICTURE_WIDTH,
        height: display.length / BYTES_PER_LINE,
        at: (x, y) => display[y * BYTES_PER_LINE + (x >> 3)] >> (~x & 7) & 1,
      });
    },
    screenMemory,
    variableMemory: () => [ram.subarray(0, RAM_SIZE - displaySize(board)).subarray(-16)],
    glyph: (code) => glyph(digitRow, code),
    ...keepState(format, parts),
  };
}
