/** Takes a SAM with a genuine ROM from power-on to the first statement of a program. */

import { concatBytes, setWord, wordAt } from "../bytes.ts";
import { Wd1772 } from "../chips/wd1772.ts";
import { warmUpZ80 } from "../chips/z80_warm_up.ts";
import { InputError } from "../errors.ts";
import { NO_OUTPUTS } from "../headless.ts";
import type { Machine, StartOptions } from "../machine.ts";
import type { DiscMedia } from "../media/disc_set.ts";
import type { Floppy } from "../media/floppy.ts";
import { pointerBytes, readDiscPointer } from "../media/sam_pointer.ts";
import { FileSystem, type SamFile } from "../media/samdos.ts";
import { FileType } from "../media/samdos_entry.ts";
import { SHORT_LOAD_SECONDS, type Tapes } from "../media/tape/deck.ts";
import { parseTape } from "../media/tape/image.ts";
import type { Signal } from "../media/tape/signal.ts";
import { Board, type Processor } from "./board.ts";
import { fitCassette } from "./cassette.ts";
import { fileToStart, floppyFor, parseDisc } from "./discs.ts";
import { isBootable } from "./dos/boot.ts";
import { Hooks } from "./dos/hooks.ts";
import { ERROR_RESTART, selectDisc, standInForDos } from "./dos/without_dos.ts";
import * as SVAR from "./firmware/system_variables.ts";
import { FRAME_T_STATES, PAGE_SIZE, Port, RAM_SIZE } from "./hardware.ts";
import { type Firmware, toMachine } from "./machine.ts";
import { recogniseRom } from "./roms.ts";
import { EMPTY_VARIABLES, GAP_BYTES } from "./saved_program.ts";
import { spec } from "./spec.ts";
import { commandFor, firstFileOn } from "./tapes.ts";

// System variables that only the ROM has a use for.
const COMPFLG = 0x140;
const NSPPC = 0x244;
const FLAGS_NEW_KEY = 0x20;
/** The jump table's entry that opens A pages and BC bytes at HL. */
const JMKRBIG = 0x010c;
/** An address at which the ROM has no code. */
const RETURN_ADDRESS = 0x000f;

const POWER_ON_FRAMES = 500;
const COMMAND_FRAMES = 3000;
/** More than a frame of tape. */
const LAST_BYTES_SECONDS = 0.05;

export function startGenuine(
  roms: readonly Uint8Array[],
  { media, disc, savedTape, seed }: StartOptions,
): Machine {
  const name = roms.length === 1 ? recogniseRom(roms[0]) : undefined;
  if (!name) throw new InputError("the SAM Coupé takes one ROM image, of 32,768 bytes");
  const floppy = floppyFor(media, disc);
  const tape = media?.kind === "tape" ? parseTape(media.bytes) : undefined;
  warmUpZ80();
  const sam = new GenuineSam(roms[0], name, floppy, { program: tape, saved: savedTape });
  if (tape) sam.startTape(tape);
  if (media?.kind === "program") sam.runProgram(media.bytes);
  if (media?.kind === "disc" && floppy) sam.startDisc(floppy, media);
  if (seed !== undefined) sam.seed(seed);
  return sam.machine;
}

class GenuineSam {
  readonly machine: Machine;
  readonly #board: Board;
  readonly #controller: Wd1772;
  readonly #sv: Uint8Array;
  readonly #processor: Firmware;

  /** Starts the ROM and clears its banner. */
  constructor(rom: Uint8Array, firmwareName: string, floppy: Floppy | undefined, tapes: Tapes) {
    const board = this.#board = new Board(rom);
    const controller = this.#controller = board.disc = new Wd1772(floppy);
    fitCassette(board, tapes);
    this.#sv = SVAR.systemVariables(board.ram);
    const hooks = new Hooks(board, floppy);
    board.cpu.trapRestart = ERROR_RESTART;
    this.#processor = {
      run(until: number): void {
        while (board.cpu.run(until)) standInForDos(board, hooks);
      },
    };
    const fittings = {
      firmwareName,
      driveParts: { controller, hooks },
      drive: floppy?.inDrive(parseDisc),
    };
    this.machine = toMachine(board, this.#processor, fittings);

    // The banner's stripes are the first use of the line interrupt.
    const striped = (): boolean => board.ram[SVAR.LINICOLS] !== 0xff;
    const shown = this.#runFrames(POWER_ON_FRAMES, () => board.cpu.iff1 && striped());
    this.#runFrames(25);
    board.keys.setKey("RETURN", true);
    const cleared = this.#runFrames(POWER_ON_FRAMES, () => !striped());
    board.keys.setKey("RETURN", false);
    if (!shown || !cleared) throw new InputError(`the ${firmwareName} image is damaged`);
    this.#runFrames(25);
    if (!tapes.program) selectDisc(board);
  }

  seed(seed: number): void {
    setWord(this.#sv, SVAR.SEED, seed);
  }

  /** `program` is tokenised lines and their end marker. */
  runProgram(program: Uint8Array): void {
    this.#insert(program);
    this.#command("RUN");
  }

  /** Boots the disc if it can be booted, and starts the program if that did not. */
  startDisc(floppy: Floppy, media: DiscMedia): void {
    const files = new FileSystem(floppy);
    if (isBootable(floppy)) {
      // A name that is not there is an error even on a disc that starts itself.
      if (media.start !== undefined) fileToStart(files, media);
      const [auto, firstAuto] = [files, new FileSystem(parseDisc(media.bytes))]
        .map((disc) => disc.read("AUTO*")?.name);
      // BOOT 1 loads the DOS without its AUTO* file.
      if (this.#command(media.start === undefined && auto === firstAuto ? "BOOT" : "BOOT 1")) {
        return;
      }
    }
    const file = fileToStart(files, media);
    if (file) this.#startFile(file);
  }

  startTape(tape: Signal): void {
    const deck = this.machine.tape!;
    const file = firstFileOn(tape);
    if (!file) return;
    this.#command(commandFor(file), () => true);
    this.#runFrames(POWER_ON_FRAMES, () => deck.isLoading);
    if (file.endSeconds > SHORT_LOAD_SECONDS) return;
    const isNearlyIn = (): boolean => deck.seconds > file.endSeconds - LAST_BYTES_SECONDS;
    this.#runFrames(2 * SHORT_LOAD_SECONDS * spec.framesPerSecond, isNearlyIn);
    // The ROM enables interrupts again when it has read a record.
    const isIn = (): boolean => this.#board.cpu.iff1;
    this.#stepUntil(file.type === FileType.Basic ? () => this.#atProgramLine() : isIn);
  }

  /** Does what a DOS would, which the disc may not have. */
  #startFile({ type, body, typeInfo, start, run }: SamFile): void {
    if (type === FileType.Code) {
      if (start < PAGE_SIZE || start - PAGE_SIZE + body.length > RAM_SIZE) {
        throw new InputError("the code does not fit in memory");
      }
      this.#board.ram.set(body, start - PAGE_SIZE);
      this.#command(`CALL ${run}`, () => true);
      return;
    }
    const [numbersStart, numbersEnd, stringsStart] = [0, 3, 6].map((at) =>
      readDiscPointer(typeInfo, at)
    );
    const program = body.subarray(0, numbersStart);
    const hasVariables = numbersEnd - numbersStart >= EMPTY_VARIABLES.length &&
      numbersEnd <= stringsStart && stringsStart <= body.length;
    if (run === undefined || !hasVariables) {
      this.#insert(program);
      this.#command(`RUN ${run ?? ""}`);
      return;
    }
    const gap = new Uint8Array(GAP_BYTES);
    const whole = concatBytes([body.subarray(0, numbersEnd), gap, body.subarray(stringsStart)]);
    const base = this.#insert(whole, 1 + EMPTY_VARIABLES.length + GAP_BYTES);
    this.#sv.set(pointerBytes(base + numbersStart), SVAR.NVARS);
    this.#sv.set(pointerBytes(base + numbersEnd), SVAR.NUMEND);
    this.#sv.set(pointerBytes(base + numbersEnd + GAP_BYTES), SVAR.SAVARS);
    this.#command(`GO TO ${run}`);
  }

  /** Puts bytes in place of the first `replaced` at PROG, and returns their offset in RAM. */
  #insert(bytes: Uint8Array, replaced = 1): number {
    const board = this.#board;
    const { cpu, hmpr, lmpr } = board;
    const base = readDiscPointer(this.#sv, SVAR.PROG);
    const extra = Math.max(0, bytes.length - replaced);
    const before = cpu.save();
    board.output(Port.HMPR, this.#sv[SVAR.PROG]);
    cpu.iff1 = cpu.halted = false;
    cpu.hl = wordAt(this.#sv, SVAR.PROG + 1);
    cpu.a = Math.floor(extra / PAGE_SIZE);
    cpu.bc = extra % PAGE_SIZE;
    cpu.push(RETURN_ADDRESS);
    cpu.pc = JMKRBIG;
    while (cpu.pc !== RETURN_ADDRESS && cpu.time < 10 * FRAME_T_STATES) cpu.run(cpu.time + 1);
    if (cpu.pc !== RETURN_ADDRESS || base + bytes.length > RAM_SIZE) {
      throw new InputError(`the program has ${bytes.length} bytes, more than BASIC has room for`);
    }
    board.output(Port.HMPR, hmpr);
    board.output(Port.LMPR, lmpr);
    cpu.restore(before);
    board.ram.set(bytes, base);
    this.#sv[COMPFLG] = 0xff;
    return base;
  }

  /**
   * Enters a command, and runs until a program is about to start, or has plainly taken over from
   * the disc. False if the prompt came back instead.
   */
  #command(text: string, started = (): boolean => this.#atProgramLine()): boolean {
    const sv = this.#sv;
    const keyWaiting = (): boolean => (sv[SVAR.FLAGS] & FLAGS_NEW_KEY) !== 0;
    for (const character of `${text}\r`) {
      this.#runFrames(COMMAND_FRAMES, () => !keyWaiting());
      sv[SVAR.LASTK] = character.charCodeAt(0);
      sv[SVAR.FLAGS] |= FLAGS_NEW_KEY;
    }
    setWord(sv, SVAR.PPC, 0xffff);
    return this.#stepUntil(started, text.startsWith("BOOT"));
  }

  #stepUntil(started: () => boolean, isBoot = false): boolean {
    const { cpu } = this.#board;
    const running = (): boolean => (this.#sv[SVAR.FLAGS] & SVAR.FLAGS_RUNNING) !== 0;
    const processor = this.#processor;
    let reached = false;
    const stepper: Processor = {
      run(until: number): void {
        while (cpu.time < until && !(reached ||= running() && started())) {
          processor.run(cpu.time + 1);
        }
      },
    };
    // A boot sector may leave a key for the editor, so the prompt has to stay a while.
    for (let frame = 0, idle = 0; frame < COMMAND_FRAMES && !reached; frame++) {
      this.#board.runFrame(stepper, NO_OUTPUTS);
      idle = this.#controller.motorOn ? 0 : idle + 1;
      if (idle > 50 && !running()) return false;
      if (idle > 50 && isBoot) break;
    }
    return true;
  }

  /** The ROM has set a line number and has no jump pending. */
  #atProgramLine(): boolean {
    return this.#sv[SVAR.PPC + 1] !== 0xff && this.#sv[NSPPC] === 0xff;
  }

  /** True if `done` came to hold in time. */
  #runFrames(limit: number, done = (): boolean => false): boolean {
    for (let frame = 0; frame < limit && !done(); frame++) {
      this.#board.runFrame(this.#processor, NO_OUTPUTS);
    }
    return done();
  }
}
