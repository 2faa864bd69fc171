import type {
  DiscDrive,
  KeyReadListener,
  Machine,
  MachineState,
  Outputs,
  PathListener,
  Picture,
  Sound,
  Stop,
  TapeDeck,
} from "../machine.ts";
import { keepState, type SavedState } from "../state.ts";
import type { Board } from "./board.ts";
import type { Firmware, Runner } from "./firmware_socket.ts";
import { BANK_BYTES, RAM_BYTES } from "./memory.ts";
import { migrationsFor } from "./migrations.ts";
import { readScreenText } from "./screen_text.ts";
import { spec } from "./spec.ts";

const SCREEN = 0xc000;

export interface Fittings {
  /** What a saved state calls the firmware. */
  name: string;
  /** Without it, the CPU runs the board's ROMs. */
  firmware?: Firmware;
  glyph(code: number): Uint8Array;
  /** Where BASIC's variables, its arrays and the free space after them start. */
  variableBounds?(): number[];
  drive?: DiscDrive;
  /** For a machine that starts from one. Its `runner` works in the firmware's place. */
  snapshot?: { runner?: Runner };
}

export class Cpc implements Machine {
  readonly spec = spec;
  readonly picture: Picture;
  readonly sound: Sound;
  readonly drive: DiscDrive | undefined;
  readonly glyph: (code: number) => Uint8Array;
  readonly #variableBounds: Fittings["variableBounds"];
  readonly #board: Board;
  readonly #firmware: Firmware | undefined;
  readonly #runner: Runner | undefined;
  readonly #snapshotFirmware: string | undefined;
  readonly #state: SavedState;

  constructor(board: Board, { name, firmware, glyph, variableBounds, drive, snapshot }: Fittings) {
    this.picture = board.video.painter;
    this.sound = board.sound;
    this.drive = drive;
    this.glyph = glyph;
    this.#variableBounds = variableBounds;
    this.#board = board;
    this.#firmware = firmware;
    this.#runner = snapshot?.runner ?? firmware;
    const parts = firmware ? { ...board.parts, firmware } : board.parts;
    const added = ["fdc", "deck", "recorder", ...snapshot ? ["firmware", "resumption"] : []];
    const fresh = Object.fromEntries(
      Object.entries(parts).filter(([name]) => added.includes(name))
        .map(([name, part]) => [name, part.save()]),
    );
    this.#snapshotFirmware = snapshot && name;
    this.#state = keepState(
      { machine: spec.id, firmware: name, migrations: migrationsFor(fresh) },
      parts,
    );
  }

  get tape(): TapeDeck | undefined {
    return this.#board.cassette?.deck;
  }

  get stop(): Stop | undefined {
    return this.#firmware?.stop;
  }

  runFrame(outputs: Outputs): void {
    this.#board.runFrame(outputs, this.#runner);
  }

  setKey(key: string, down: boolean): void {
    this.#board.keys.setKey(key, down);
  }

  watchKeyReads(listener: KeyReadListener | undefined): void {
    this.#board.keys.onRead = listener;
  }

  watchPath(listener: PathListener | undefined): void {
    this.#board.cpu.watchPath(listener, RAM_BYTES);
  }

  peek(address: number, bank?: number): number {
    const board = this.#board;
    return bank === undefined ? board.peek(address) : board.ram[offsetInBank(address, bank)];
  }

  poke(address: number, byte: number, bank?: number): void {
    if (bank === undefined) this.#board.poke(address, byte);
    else this.#board.ram[offsetInBank(address, bank)] = byte;
  }

  screenText(): string[] {
    return readScreenText(this.#board, this.glyph);
  }

  variableMemory(): Uint8Array[] {
    const [simple, arrays, free] = this.#variableBounds?.() ?? [0, 0, 0];
    return [this.#board.ram.subarray(simple, arrays), this.#board.ram.subarray(arrays, free)];
  }

  screenMemory(): Uint8Array {
    return this.#board.ram.slice(SCREEN, SCREEN + BANK_BYTES);
  }

  get stateSchema(): Machine["stateSchema"] {
    return this.#state.stateSchema;
  }

  save(): MachineState {
    return this.#state.save();
  }

  restore(state: MachineState, isOwn?: boolean): void {
    // In version 1, a snapshot ran on whichever ROMs there were, or on no firmware at all.
    const firmware = state?.version === 1 && this.#snapshotFirmware;
    this.#state.restore(firmware ? { ...state, firmware } : state, isOwn);
    const { cpu } = this.#board;
    // A damaged clock could make the next frame last for ever.
    cpu.time = Math.min(Math.max(cpu.time | 0, 0), 0xffff);
    this.#board.mapMemory();
  }
}

function offsetInBank(address: number, bank: number): number {
  return bank * BANK_BYTES + (address & BANK_BYTES - 1);
}
