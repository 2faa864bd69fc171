/** Reads from CHIP-8 code where the numbers that it shows are kept, and how it changes them. */

import { PROGRAM_START } from "../../chip8_language/program.ts";
import { LOAD_LONG, trace } from "../../chip8_language/trace.ts";
import type { Machine } from "../../machine.ts";

/**
 * To find where a number came from, the code is traced back at most this many instructions from the
 * FX33 that converts it to digits.
 */
const MOST_STEPS_BACK = 10;

/** A register or a byte of memory. A register is named as in `v3`, and a byte by its address. */
export type Cell = string;

export function isRegister(cell: Cell): boolean {
  return cell[0] === "v";
}

export class Code {
  readonly #program: Uint8Array;
  readonly #opcodes: Map<number, number>;
  readonly #predecessors = new Map<number, number[]>();

  constructor(machine: Machine, end: number) {
    this.#program = new Uint8Array(end - PROGRAM_START)
      .map((_, at) => machine.peek(PROGRAM_START + at));
    const { instructions, successors } = trace(this.#program);
    this.#opcodes = instructions;
    for (const [from, targets] of successors) {
      for (const to of targets) {
        this.#predecessors.set(to, [...this.#predecessors.get(to) ?? [], from]);
      }
    }
  }

  /**
   * Returns the cells that FX33 turns into digits, either directly or by way of another register.
   */
  shownCells(): Set<Cell> {
    const sites = [...this.#opcodes].filter(([, opcode]) => (opcode & 0xf0ff) === 0xf033);
    return new Set(
      sites.flatMap(([at, opcode]) => this.#sources(at, opcode >> 8 & 15, MOST_STEPS_BACK)),
    );
  }

  addsTo(cell: Cell): boolean {
    return isRegister(cell) ? this.#changesTo(cell).some(adds) : this.#addsInMemory(Number(cell));
  }

  /** Whether 0 is the only constant that the code loads into a register. */
  startsAtZero(cell: Cell): boolean {
    const loads = this.#changesTo(cell).filter((opcode) => opcode >> 12 === 0x6);
    return loads.length > 0 && loads.every(clears);
  }

  /** Whether the code adds to a register, and otherwise only clears it or loads it from memory. */
  onlyAddsTo(cell: Cell): boolean {
    return this.addsTo(cell) && this.#changesTo(cell).every((each) => adds(each) || clears(each));
  }

  #changesTo(cell: Cell): number[] {
    const x = isRegister(cell) ? parseInt(cell[1], 16) : NaN;
    // Loading 255 is ignored, since games cap a score at that value.
    return [...this.#opcodes.values()].filter((opcode) =>
      sets(opcode, x) && (opcode & 0xf0ff) !== 0x60ff
    );
  }

  /**
   * Whether the code has the usual sequence for adding to a byte of memory: load it, add, and store
   * it.
   */
  #addsInMemory(address: number): boolean {
    return [...this.#opcodes].some(([at, opcode]) =>
      adds(opcode) && this.#sources(at, opcode >> 8 & 15, 3).includes(String(address)) &&
      [2, 4, 6].some((step) => ((this.#opcodes.get(at + step) ?? 0) & 0xf0ff) === 0xf055)
    );
  }

  /**
   * Returns the cells that register `x` may have been copied from, as the instruction at `at`
   * begins.
   */
  #sources(at: number, x: number, steps: number): Cell[] {
    const before = this.#predecessors.get(at) ?? [];
    if (steps === 0 || before.length === 0) return [`v${x.toString(16)}`];
    return [
      ...new Set(before.flatMap((from) => {
        const opcode = this.#opcodes.get(from)!;
        const y = opcode >> 4 & 15;
        if ((opcode & 0xff0f) === (0x8000 | x << 8)) return this.#sources(from, y, steps - 1);
        const loads = (opcode & 0xf0ff) === 0xf065 && (opcode >> 8 & 15) >= x;
        if (loads) return this.#pointerAt(from).map((address) => String(address + x));
        return sets(opcode, x) ? [`v${x.toString(16)}`] : this.#sources(from, x, steps - 1);
      })),
    ];
  }

  /**
   * Returns the possible values of register I at an instruction, if I was set just before the
   * instruction or just before a call to it.
   */
  #pointerAt(at: number): number[] {
    return (this.#predecessors.get(at) ?? []).flatMap((from) => {
      const isCall = this.#opcodes.get(from) === (0x2000 | at);
      return isCall ? this.#pointerSetBefore(from) : this.#pointerSetBy(from);
    });
  }

  #pointerSetBefore(at: number): number[] {
    return (this.#predecessors.get(at) ?? []).flatMap((from) => this.#pointerSetBy(from));
  }

  #pointerSetBy(at: number): number[] {
    const opcode = this.#opcodes.get(at)!;
    const [high, low] = this.#program.subarray(at + 2 - PROGRAM_START);
    return opcode >> 12 === 0xa ? [opcode & 0xfff] : opcode === LOAD_LONG ? [high << 8 | low] : [];
  }
}

/**
 * Whether an instruction adds. Adding 128 or more is how CHIP-8 subtracts, so that does not count.
 */
function adds(opcode: number): boolean {
  return opcode >> 12 === 0x7 && (opcode & 0xff) < 0x80 || (opcode & 0xf00f) === 0x8004;
}

function clears(opcode: number): boolean {
  return (opcode & 0xf0ff) === 0x6000;
}

function sets(opcode: number, x: number): boolean {
  const isSetter = [0x6, 0x7, 0x8, 0xc].includes(opcode >> 12) ||
    [0xf007, 0xf00a].includes(opcode & 0xf0ff);
  return isSetter && (opcode >> 8 & 15) === x;
}
