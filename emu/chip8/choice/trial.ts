/** Runs a program for a while with random keys, and records what it does. */

import { RandomKeys } from "../../explorer/random_keys.ts";
import type { Chip8Options } from "../options.ts";
import { Processor } from "../processor.ts";

/** The work that a program does between two waits. */
export interface Stretch {
  instructions: number;
  sprites: number;
  /** How many of the instructions ran while the delay timer was running. */
  timed: number;
  /** The value that the delay timer was set to, if the stretch ended in a wait for it. */
  timerFrames: number;
  /**
   * How many times the program repeated its first key test, which counts passes of its main loop.
   */
  keyRounds: number;
}

export interface Trial {
  /** The opcodes that ran, by address. */
  executed: Map<number, number>;
  /** The opcode at which the program crashed, if it did. */
  fault: number | undefined;
  /** How many different instructions read memory that was never written. */
  badAccesses: number;
  spriteRows: number;
  /** Whether a sprite lay across an edge of the low-resolution screen. */
  crossesEdge: boolean;
  /** A hash of every sprite that it drew, and where. */
  drawn: number;
  stretches: Stretch[];
}

const FRAMES = 1800;
/** A trial frame runs this many instructions, which is enough for most paced programs. */
const FRAME_INSTRUCTIONS = 1000;
const MOST_INSTRUCTIONS = 150_000;
const LEAST_WORK = 4;
const KEY_FRAMES = { down: 10, all: 14 };
const EVERY_KEY = [..."0123456789ABCDEF"];

export function runTrial(program: Uint8Array, options: Chip8Options): Trial {
  return new TrialRunner(program, options).play();
}

class TrialRunner {
  readonly #processor: Processor;
  readonly #trial: Trial = {
    executed: new Map(),
    fault: undefined,
    badAccesses: 0,
    spriteRows: 0,
    crossesEdge: false,
    drawn: 0,
    stretches: [],
  };
  /** This is 1 at each address that holds the program, the digits or something stored. */
  readonly #filled = new Uint8Array(0x10000 + 64);
  readonly #badAccesses = new Set<number>();
  readonly #keysAsked = new Set<string>();
  readonly #random = new RandomKeys();
  #stretch = newStretch();
  #instructions = 0;
  /**
   * The timer and key tests in this frame since the last sprite, with the instruction count at
   * each.
   */
  #polls = new Map<number, number>();
  #firstKeyTest = -1;
  #timerFrames = 0;

  constructor(program: Uint8Array, options: Chip8Options) {
    this.#processor = new Processor(program, {
      ...options,
      quirks: { ...options.quirks, noWait: true },
    });
    this.#filled.fill(1, 0, 0x200 + program.length);
    this.#processor.keys.onRead = (key) => {
      if (key) this.#keysAsked.add(key);
    };
  }

  play(): Trial {
    const processor = this.#processor;
    let key = "";
    for (let frame = 0; frame < FRAMES && this.#instructions < MOST_INSTRUCTIONS; frame++) {
      if (frame % KEY_FRAMES.all === 0) key = this.#nextKey();
      processor.keys.setKey(key, frame % KEY_FRAMES.all < KEY_FRAMES.down);
      if (!this.#playFrame()) break;
      processor.endFrame(false);
    }
    this.#trial.stretches.push(this.#stretch);
    return { ...this.#trial, badAccesses: this.#badAccesses.size };
  }

  /** Picks a random key. Two times in three it is one that the program has tested. */
  #nextKey(): string {
    const isAsked = this.#keysAsked.size > 0 && this.#random.below(3) > 0;
    return this.#random.next(isAsked ? [...this.#keysAsked] : EVERY_KEY);
  }

  /** Returns false once the program has ended. */
  #playFrame(): boolean {
    const processor = this.#processor;
    const { memory } = processor;
    this.#polls.clear();
    for (let left = FRAME_INSTRUCTIONS; left > 0; left--) {
      const { pc } = processor;
      const opcode = memory[pc] << 8 | memory[pc + 1];
      if (this.#isWaiting(pc, opcode)) return true;
      this.#note(pc, opcode);
      if (processor.run(1)) continue;
      if (processor.stop) {
        this.#trial.executed.delete(pc);
        this.#trial.fault = opcode;
      } else if (opcode >> 12 === 0xf) {
        this.#endStretch(0);
        return true;
      }
      return false;
    }
    return true;
  }

  /**
   * Whether the program is waiting: it has come back to a test of the timer or a key without
   * drawing anything.
   */
  #isWaiting(pc: number, opcode: number): boolean {
    const { delay, variables } = this.#processor;
    const isTimer = (opcode & 0xf0ff) === 0xf007;
    if (isTimer && delay === 0) {
      // It would have waited here on a faster machine.
      if (this.#loopsBackTo(pc)) this.#endStretch(this.#timerFrames);
      return false;
    }
    if (!isTimer && opcode >> 12 !== 0xe) return false;
    const poll = isTimer ? pc : pc | variables[opcode >> 8 & 15] + 1 << 16;
    if (!isTimer) {
      if (this.#firstKeyTest < 0) this.#firstKeyTest = poll;
      if (this.#firstKeyTest === poll) this.#stretch.keyRounds++;
    }
    const since = this.#polls.get(poll);
    this.#polls.set(poll, this.#instructions);
    if (since === undefined) return false;
    const spin = Math.min(this.#instructions - since, this.#stretch.instructions);
    this.#stretch.instructions -= spin;
    this.#stretch.timed = Math.max(this.#stretch.timed - spin, 0);
    this.#endStretch(delay > 0 ? this.#timerFrames : 0);
    return true;
  }

  #loopsBackTo(pc: number): boolean {
    const { memory } = this.#processor;
    return [4, 6].some((offset) =>
      (memory[pc + offset] << 8 | memory[pc + offset + 1]) === 0x1000 + pc
    );
  }

  #endStretch(timerFrames: number): void {
    const { sprites, instructions } = this.#stretch;
    const isSameWait = sprites === 0 && instructions < LEAST_WORK;
    if (!isSameWait) this.#trial.stretches.push({ ...this.#stretch, timerFrames });
    this.#stretch = newStretch();
    this.#firstKeyTest = -1;
  }

  #note(pc: number, opcode: number): void {
    const { i, delay } = this.#processor;
    this.#trial.executed.set(pc, opcode);
    this.#instructions++;
    this.#stretch.instructions++;
    if (delay > 0) this.#stretch.timed++;
    const x = opcode >> 8 & 15;
    const form = opcode & 0xf0ff;
    if (opcode >> 12 === 0xd) this.#noteSprite(pc, opcode);
    else if (form === 0xf015) this.#timerFrames = this.#processor.variables[x];
    else if (form === 0xf065) this.#noteRead(pc);
    else if (form === 0xf055 || form === 0xf033 || (opcode & 0xf00f) === 0x5002) {
      const count = form === 0xf033
        ? 3
        : 1 + (form === 0xf055 ? x : Math.abs(x - (opcode >> 4 & 15)));
      this.#filled.fill(1, i, i + count);
    }
  }

  #noteRead(pc: number): void {
    if (!this.#filled[this.#processor.i]) this.#badAccesses.add(pc);
  }

  #noteSprite(pc: number, opcode: number): void {
    const { i, memory, variables } = this.#processor;
    const trial = this.#trial;
    this.#stretch.sprites++;
    this.#polls.clear();
    this.#noteRead(pc);
    const x = variables[opcode >> 8 & 15];
    const y = variables[opcode >> 4 & 15];
    const rows = opcode & 15 || 16;
    trial.spriteRows += rows;
    for (let row = 0; row < rows; row++) {
      const bits = memory[i + row];
      trial.drawn = Math.imul(trial.drawn ^ x << 16 ^ y << 8 ^ bits, 0x01000193) + 1 | 0;
      const outside = y % 32 + row >= 32 ? bits : bits << Math.min(64 - x % 64, 8) & 0xff;
      trial.crossesEdge ||= outside !== 0;
    }
  }
}

function newStretch(): Stretch {
  return { instructions: 0, sprites: 0, timed: 0, timerFrames: 0, keyRounds: 0 };
}
