/** Boots Amstrad's own ROMs and starts a program on them, as a person at the keyboard would. */

import { setWord, wordAt } from "../bytes.ts";
import type { Upd765 } from "../chips/upd765.ts";
import { warmUpZ80 } from "../chips/z80_warm_up.ts";
import { InputError, RomNeeded } from "../errors.ts";
import { NO_OUTPUTS } from "../headless.ts";
import type { Machine, StartOptions } from "../machine.ts";
import { Amsdos } from "../media/amsdos.ts";
import { readHeader, TYPE_BINARY } from "../media/amsdos_header.ts";
import { parseDsk } from "../media/dsk.ts";
import type { Snapshot } from "../media/sna.ts";
import { SHORT_LOAD_SECONDS } from "../media/tape/deck.ts";
import { parseTape } from "../media/tape/image.ts";
import type { Signal } from "../media/tape/signal.ts";
import { PROGRAM_START } from "./basic/tokens.ts";
import { Board } from "./board.ts";
import { fitCassette } from "./cassette.ts";
import { BOOT_COMMAND, programFor } from "./catalogue.ts";
import { fitDiscInterface, floppyFor } from "./disc_interface.ts";
import { workspaceIn } from "./firmware/disc_bios.ts";
import { SET_MODE_AND_ROMS } from "./gate_array.ts";
import { Cpc } from "./machine.ts";
import { BANK_BYTES } from "./memory.ts";
import { promptAnswerer } from "./play_prompt.ts";
import { setRandomState } from "./random_seed.ts";
import type { Model, RomSet } from "./roms.ts";
import { loadSnapshot } from "./snapshot/load.ts";
import { firstFileOn } from "./tapes.ts";

const ROM_FONT = 0x3800;
const NO_CHARACTER = 0xff;
const LD_HL_INDIRECT_N = 0x36;
/** `HIMEM` at power-on with AMSDOS. */
const MEMORY_TOP = 42619;
/** The firmware's five entries for writing a file, and where in its workspace AMSDOS keeps the tape's. */
const CAS_OUT_OPEN = 0xbc8c;
const OUTPUT_ENTRY_BYTES = 15;
const KEPT_OUTPUT_ENTRIES = 0x179;
const BOOT_FRAMES = 45;
const FRAMES_PER_LOOK = 50;
/** A long listing in plain text takes BASIC over a minute to read. */
const MAX_LOADING_FRAMES = 9000;

export function startGenuine(
  { model, os, basic, amsdos }: RomSet,
  { media, disc, savedTape, seed }: StartOptions,
  snapshot?: Snapshot,
): Machine {
  if (media?.kind === "disc" && !amsdos) throw new RomNeeded("a disc needs the AMSDOS ROM as well");
  const floppy = amsdos && floppyFor(media, disc);
  warmUpZ80();
  const board = new Board();
  [os, basic, amsdos ?? []].forEach((rom, index) => board.memory.rom.set(rom, index * BANK_BYTES));
  board.memory.banked = model.banked || snapshot?.hasSecondBank === true;
  board.memory.hasDiscRom = amsdos !== undefined;
  const fdc = amsdos && fitDiscInterface(board, floppy);
  const tape = media?.kind === "tape" ? parseTape(media.bytes) : undefined;
  fitCassette(board, { program: tape, saved: savedTape }, promptAnswerer(board));
  const machine = new Cpc(board, {
    name: amsdos ? `${model.name} with AMSDOS` : model.name,
    glyph: (code) => glyphOf(board, model, code),
    variableBounds: () => [1, 2, 3].map((end) => wordAt(board.ram, model.programEnds + 2 * end)),
    drive: floppy?.inDrive(parseDsk),
    snapshot: snapshot && {},
  });
  if (snapshot) {
    loadSnapshot(board, snapshot);
    return machine;
  }

  const operator = new Operator(machine, board, model);
  operator.powerOn();
  if (seed !== undefined) setRandomState(board.ram, model.randomState, seed);
  if (media?.kind === "program") operator.runProgram(media.bytes);
  if (tape) operator.runFromTape(tape);
  if (media?.kind === "disc" && floppy && fdc) {
    operator.runFromDisc(new Amsdos(floppy), fdc, programFor(media, floppy));
  }
  return machine;
}

function glyphOf({ ram, lowerRom }: Board, { matrixTable }: Model, code: number): Uint8Array {
  const index = code - ram[matrixTable];
  const redefined = ram[matrixTable + 1] === 0xff && index >= 0;
  const start = redefined ? wordAt(ram, matrixTable + 2) + 8 * index : ROM_FONT + 8 * code;
  return (redefined ? ram : lowerRom).slice(start, start + 8);
}

class Operator {
  constructor(readonly machine: Machine, readonly board: Board, readonly model: Model) {}

  get basicIsRunning(): boolean {
    return wordAt(this.board.ram, this.model.currentStatement) >= PROGRAM_START;
  }

  powerOn(): void {
    this.board.out(0x7f00, SET_MODE_AND_ROMS);
    for (let frame = 0; frame < BOOT_FRAMES; frame++) this.machine.runFrame(NO_OUTPUTS);
  }

  runProgram(program: Uint8Array): void {
    const { ram } = this.board;
    const end = PROGRAM_START + program.length;
    if (end > MEMORY_TOP) throw new InputError("the program is too big for the CPC's memory");
    ram.set(program, PROGRAM_START);
    for (let pointer = 0; pointer < 4; pointer++) {
      setWord(ram, this.model.programEnds + 2 * pointer, end);
    }
    this.#enter("RUN", () => this.basicIsRunning);
  }

  runFromDisc(disc: Amsdos, fdc: Upd765, name?: string): void {
    if (!name) return;
    if (name === BOOT_COMMAND) return this.#enter(name, () => true);
    // Machine code starts as soon as its last sector is in.
    const isCode = (readHeader(disc.read(name) ?? new Uint8Array())?.type ?? 0) >= TYPE_BINARY;
    const last = disc.sectorsOf(name).at(-1);
    let loaded = false;
    fdc.onSectorRead = (sector) => loaded ||= sector === last;
    this.#enter(`RUN"${name}`, () => isCode ? loaded : this.basicIsRunning);
    fdc.onSectorRead = undefined;
  }

  runFromTape(tape: Signal): void {
    const deck = this.machine.tape!;
    const { isCode = true, endSeconds = Infinity } = firstFileOn(tape) ?? {};
    if (this.board.memory.hasDiscRom) this.#sendOutputToTape();
    const command = this.board.memory.hasDiscRom ? '|TAPE.IN:RUN"' : 'RUN"';
    const hasStarted = (): boolean => isCode ? deck.seconds >= endSeconds : this.basicIsRunning;
    const isLong = endSeconds > SHORT_LOAD_SECONDS;
    this.#enter(command, () => isLong || hasStarted(), () => deck.seconds > 0 && !deck.isLoading);
    for (let frame = 0; isLong && frame < BOOT_FRAMES && !deck.isLoading; frame++) {
      this.machine.runFrame(NO_OUTPUTS);
    }
  }

  /** Does what |TAPE.OUT does, but in no time, since shared replays depend on when a tape starts. */
  #sendOutputToTape(): void {
    const { ram } = this.board;
    const kept = workspaceIn(ram)?.subarray(KEPT_OUTPUT_ENTRIES).subarray(0, OUTPUT_ENTRY_BYTES);
    ram.set(kept ?? [], CAS_OUT_OPEN);
  }

  /**
   * Gives a command, and stops at the last frame boundary before `hasStarted`, or soon after an
   * error. Characters go to the firmware rather than the keys, whose layout varies.
   */
  #enter(
    command: string,
    hasStarted: () => boolean,
    hasFailed = (): boolean => this.#hasAnswered(command),
  ): void {
    const { machine } = this;
    for (const character of command) {
      this.#offer(character);
      for (let frame = 0; frame < BOOT_FRAMES && this.#isOnOffer; frame++) {
        machine.runFrame(NO_OUTPUTS);
      }
    }
    this.#offer("\r");
    for (let frame = 1; frame <= MAX_LOADING_FRAMES; frame++) {
      const before = machine.save();
      machine.runFrame(NO_OUTPUTS);
      if (hasStarted() || frame % FRAMES_PER_LOOK === 0 && hasFailed()) {
        return machine.restore(before);
      }
    }
  }

  get #isOnOffer(): boolean {
    return this.board.ram[this.model.returnedCharacter] !== NO_CHARACTER;
  }

  #offer(character: string): void {
    const { board: { cpu, ram }, model: { returnedCharacter } } = this;
    // The firmware may be between reading the byte and clearing it, so let it take one more step.
    if (cpu.hl === returnedCharacter && cpu.peek(cpu.pc) === LD_HL_INDIRECT_N) {
      cpu.run(cpu.time + 1);
    }
    ram[returnedCharacter] = character.charCodeAt(0);
  }

  /** Loading prints nothing unless it fails. */
  #hasAnswered(command: string): boolean {
    const rows = this.machine.screenText();
    return rows.findLast((row) => row.trim() !== "")?.trim() !== command;
  }
}
