/**
 * The built-in CHIP-8 interpreter. It stands in for the CPU while the program counter is where
 * RCA's interpreter or interrupt routine would be, and leaves all other code to the CPU.
 * An instruction is a chain of phases, each of which acts and then lets its cycles pass, so that
 * the interrupt falls where it would on the genuine firmware.
 */

import { hex } from "../bytes.ts";
import { dialectOf } from "../chip8_language/dialects.ts";
import { isSkip } from "../chip8_language/skips.ts";
import type { Stop } from "../machine.ts";
import {
  fields,
  nullable,
  oneOf,
  type Part,
  type StateOf,
  STOP_KIND,
  text,
  whole,
} from "../state.ts";
import { type Board, Port, type Processor } from "./board.ts";
import {
  drawSprite,
  execute,
  isKeyDown,
  NOISE_PAGE,
  selectVariables,
  setSoundTimer,
  setVx,
  spriteShiftCycles,
  usesMemoryAtI,
} from "./instructions.ts";
import { inInterruptRoutine, inWholeInstructions, stepInterruptRoutine } from "./interrupt.ts";
import {
  DISPLAY,
  DISPLAY_SIZE,
  FETCH_LOOP,
  INTERRUPT_ROUTINE,
  PROGRAM_START,
  R,
  ROM_START,
  Routine,
  STACK_TOP,
  VARIABLES,
} from "./layout.ts";
import { isInLoader, restart, RESTART_CYCLES } from "./patches.ts";

/** Where R4 stands while a routine runs, and so where the routine's SEP R4 comes back to. */
const AFTER_ROUTINE = 0x42;
const DECODE_CYCLES = 66;
const CALL_DECODE_CYCLES = 38;
const LOOP_CYCLES = 2;
const KEY_TONE_FRAMES = 4;

const KEY_PHASES = ["scan", "pressed", "debounce", "held", "check", "released"] as const;
const PHASES = ["execute", "clear", "wait", "draw", "halted", ...KEY_PHASES] as const;
type Phase = typeof PHASES[number];

const STATE = fields({
  /** What is to be done next for `opcode`; null between instructions. */
  phase: nullable(oneOf(PHASES)),
  busyCycles: whole,
  opcode: whole,
  /** The byte being cleared, or the key being scanned. */
  counter: whole,
  stop: nullable(fields({ kind: STOP_KIND, message: text })),
});
type InterpreterState = StateOf<typeof STATE>;

/**
 * How long after decoding an instruction reaches the keys, the timers or the random state.
 * No other instruction can tell when within its time it acts.
 */
function leadCycles(opcode: number): number {
  const group = opcode >> 12;
  if (group === 0xf) return (opcode & 0xff) === 0x07 ? 4 : 6;
  return group === 0xe ? 10 : group === 0xc ? 2 : 0;
}

export class Interpreter implements Processor, Part<InterpreterState> {
  readonly schema = STATE;
  readonly #board: Board;
  #phase: Phase | null = null;
  #busyCycles = 0;
  #opcode = 0;
  #counter = 0;
  #stop: InterpreterState["stop"] = null;

  /** Leaves the board as the genuine firmware does on reaching the program. */
  constructor(board: Board) {
    this.#board = board;
    const { cpu, ram } = board;
    const { r } = cpu;
    board.romEverywhere = false;
    board.video.on = true;
    ram.fill(0, DISPLAY);
    for (let at = NOISE_PAGE, noise = 1; at < PROGRAM_START; at++) {
      noise = Math.imul(noise, 1_664_525) + 1_013_904_223;
      ram[at] = noise >>> 24;
    }
    r[R.Interrupt] = INTERRUPT_ROUTINE;
    r[R.Stack] = STACK_TOP;
    r[R.Interpreter] = FETCH_LOOP;
    r[R.Pc] = PROGRAM_START;
    r[R.VxPointer] = r[R.VyPointer] = VARIABLES & 0xff00;
    r[R.DisplayPage] = DISPLAY;
    cpu.p = R.Interpreter;
    cpu.x = R.Stack;
  }

  get stop(): Stop | undefined {
    if (!this.#stop) return undefined;
    return this.#phase === "halted" ? this.#stop : { ...this.#stop, runsOn: true };
  }

  step(quietCycles: number): number {
    const board = this.#board;
    const { cpu } = board;
    if (inInterruptRoutine(board)) return stepInterruptRoutine(board, quietCycles);

    const address = cpu.r[cpu.p];
    if (cpu.p !== R.Interpreter || address !== FETCH_LOOP && address !== AFTER_ROUTINE) {
      if (address >= PROGRAM_START && address < ROM_START) return cpu.step();
      if (address === 0 && isInLoader(board)) {
        restart(board);
        return RESTART_CYCLES;
      }
      this.#halt("needs-rom", `The program needs RCA's own code at ${hex(address)}`);
      return quietCycles;
    }
    if (this.#phase === "halted") return quietCycles;

    if (this.#busyCycles === 0) this.#busyCycles = this.#advance();
    const cycles = Math.min(this.#busyCycles, inWholeInstructions(quietCycles));
    this.#busyCycles -= cycles;
    return cycles;
  }

  /** Carries out the phase that is due, and returns the cycles until the next. */
  #advance(): number {
    const board = this.#board;
    const { cpu } = board;
    const { r } = cpu;
    switch (this.#phase) {
      case null:
        return this.#fetch();
      case "execute":
        return this.#execute();
      case "clear":
        board.write(r[R.DisplayPage] & 0xff00 | this.#counter, 0);
        return this.#counter-- > 0 ? 12 : this.#finish(8);
      case "wait":
        cpu.idle = true;
        return this.#next("draw", 2);
      case "draw":
        return this.#finish(drawSprite(board, this.#opcode & 15));
      case "halted":
        return 0;
      default:
        return this.#awaitKey(this.#phase);
    }
  }

  /** FX0A. The tone sounds from the press, and the instruction ends when it dies away. */
  #awaitKey(phase: typeof KEY_PHASES[number]): number {
    const board = this.#board;
    switch (phase) {
      case "scan":
        this.#counter = this.#counter - 1 & 15;
        return isKeyDown(board, this.#counter) ? this.#next("pressed", 4) : 16;
      case "pressed":
      case "held":
        setSoundTimer(board, KEY_TONE_FRAMES);
        return this.#next(phase === "pressed" ? "debounce" : "check", 2);
      case "debounce":
        return board.cpu.r[R.Timers] & 0xff ? 4 : this.#next("held", 6);
      case "check":
        return this.#next(isKeyDown(board, this.#counter) ? "held" : "released", 4);
      case "released":
        if (board.cpu.q) return this.#next("check", 2);
        setVx(board, this.#counter);
        return this.#finish(18);
    }
  }

  #fetch(): number {
    const board = this.#board;
    const { cpu } = board;
    const { r } = cpu;
    if (r[R.Interpreter] === AFTER_ROUTINE) {
      r[R.Interpreter] = FETCH_LOOP;
      return LOOP_CYCLES;
    }
    cpu.x = R.Stack;
    r[R.VyPointer] = r[R.VxPointer] & 0xff00 | r[R.VyPointer] & 0xff;
    board.path?.visit(r[R.Pc]);
    const opcode = this.#opcode = board.read(r[R.Pc]++) << 8 | board.read(r[R.Pc]++);
    this.#phase = "execute";
    if (opcode < 0x1000) return CALL_DECODE_CYCLES;
    selectVariables(board, opcode);
    return DECODE_CYCLES + leadCycles(opcode);
  }

  #execute(): number {
    const opcode = this.#opcode;
    if (opcode < 0x1000) return this.#call(opcode);
    this.#warnOfInterpreterBytes();
    if (opcode >> 12 === 0xd) {
      return this.#next("wait", spriteShiftCycles(this.#board, opcode & 15));
    }
    if ((opcode & 0xf0ff) === 0xf00a) {
      this.#counter = 1;
      return this.#next("scan", 30);
    }
    const { path, cpu: { r } } = this.#board;
    const next = r[R.Pc];
    const cycles = execute(this.#board, opcode);
    if (path && isSkip(opcode >> 8)) r[R.Pc] = next + (path.branch(next, r[R.Pc] !== next) ? 2 : 0);
    return cycles === undefined ? this.#reject() : this.#finish(cycles - leadCycles(opcode));
  }

  /** RCA's code lies below the program. Most programs that touch it still play, so they run on. */
  #warnOfInterpreterBytes(): void {
    const address = this.#board.cpu.r[R.I];
    if (address >= PROGRAM_START || this.#stop || !usesMemoryAtI(this.#opcode)) return;
    if (isInLoader(this.#board)) return;
    const message = `The program uses RCA's own bytes at ${hex(address)}, so it may differ here`;
    this.#stop = { kind: "needs-rom", message };
  }

  /** 0NNN. */
  #call(address: number): number {
    const board = this.#board;
    const { cpu } = board;
    const { r } = cpu;
    switch (address) {
      case Routine.Clear:
        this.#counter = DISPLAY_SIZE - 1;
        return this.#next("clear", 10);
      case Routine.Return:
        r[R.Pc] = board.read(r[R.Stack]++) << 8 | board.read(r[R.Stack]++);
        return this.#finish(10);
      case Routine.DisplayOn:
        board.input(Port.Video);
        return this.#finish(8);
    }
    if (address < PROGRAM_START) return this.#reject();
    r[R.Routine] = address;
    r[R.Interpreter] = AFTER_ROUTINE;
    cpu.p = R.Routine;
    cpu.d = address & 0xff;
    cpu.df = address >> 11;
    return this.#next(null, 0);
  }

  #next(phase: Phase | null, cycles: number): number {
    this.#phase = phase;
    return cycles;
  }

  #finish(cycles: number): number {
    return this.#next(null, cycles + LOOP_CYCLES);
  }

  /** The genuine interpreter would jump into the middle of itself, which a few programs intend. */
  #reject(): number {
    const opcode = this.#opcode;
    const dialect = dialectOf(opcode);
    const where = `${hex(opcode)} at ${hex(this.#board.cpu.r[R.Pc] - 2 & 0xffff)}`;
    if (dialect) this.#halt("error", `This program needs ${dialect}, not a VIP (${where})`);
    else if (opcode === 0) this.#halt("error", `The program ran into empty memory (${where})`);
    else this.#halt("needs-rom", `The program uses an undocumented instruction (${where})`);
    return 0;
  }

  #halt(kind: Stop["kind"], message: string): void {
    if (this.#phase !== "halted") this.#stop = { kind, message };
    this.#phase = "halted";
  }

  save(): InterpreterState {
    return {
      phase: this.#phase,
      busyCycles: this.#busyCycles,
      opcode: this.#opcode,
      counter: this.#counter,
      stop: this.#stop && { ...this.#stop },
    };
  }

  restore({ phase, busyCycles, opcode, counter, stop }: InterpreterState): void {
    this.#phase = phase;
    this.#busyCycles = busyCycles & 0xffff;
    this.#opcode = opcode & 0xffff;
    this.#counter = counter | 0;
    this.#stop = stop && { ...stop };
  }
}
