/**
 * Builds a program's control-flow graph, and finds which of the values that it computes are ever
 * read.
 */

import { LOAD_LONG, trace } from "../../chip8_language/trace.ts";
import type { Quirks } from "../options.ts";

export interface Flow {
  instructions: Map<number, number>;
  /**
   * The addresses that can run after each address. A call leads into its routine, and a return
   * leads to that routine's callers.
   */
  next: Map<number, number[]>;
}

const RETURN = 0x00ee;
const VF = 1 << 15;

/**
 * `executed` has the instructions that a trial run reached, including any code that the program
 * writes.
 */
export function flowOf(program: Uint8Array, executed: Map<number, number>): Flow {
  const { instructions, successors } = trace(program, executed.keys());
  const next = new Map<number, number[]>();
  const callers = new Map<number, number[]>();
  for (const [address, leads] of successors) {
    const isCall = instructions.get(address)! >> 12 === 0x2;
    next.set(address, leads.slice(0, isCall ? 1 : undefined));
    if (isCall) callers.set(leads[0], [...callers.get(leads[0]) ?? [], leads[1]]);
  }
  for (const [routine, returns] of callers) {
    const body = new Set([routine]);
    for (const address of body) {
      const opcode = instructions.get(address) ?? 0;
      if (opcode === RETURN) next.get(address)!.push(...returns);
      successors.get(address)?.slice(opcode >> 12 === 0x2 ? 1 : 0).forEach((lead) =>
        body.add(lead)
      );
    }
  }
  return { instructions: new Map([...instructions, ...executed]), next };
}

export function isShift(opcode: number): boolean {
  return (opcode & 0xf007) === 0x8006;
}

export function isLoad(opcode: number): boolean {
  return (opcode & 0xf0ff) === 0xf065;
}

export function isStore(opcode: number): boolean {
  return (opcode & 0xf0ff) === 0xf055;
}

export function setsI(opcode: number): boolean {
  const form = opcode & 0xf0ff;
  return opcode >> 12 === 0xa || opcode === LOAD_LONG || form === 0xf029 || form === 0xf030;
}

/** The variables that an instruction reads and those that it writes, a bit for each. */
export function variablesOf(opcode: number, quirks: Quirks): [reads: number, writes: number] {
  const x = 1 << (opcode >> 8 & 15);
  const y = 1 << (opcode >> 4 & 15);
  const upToX = 2 * x - 1;
  const range = 2 * Math.max(x, y) - Math.min(x, y);
  const operation = opcode & 15;
  switch (opcode >> 12) {
    case 0x3:
    case 0x4:
    case 0xe:
      return [x, 0];
    case 0x5:
      return operation === 2 ? [range, 0] : operation === 3 ? [0, range] : [x | y, 0];
    case 0x6:
    case 0xc:
      return [0, x];
    case 0x7:
      return [x, x];
    case 0x8:
      if (isShift(opcode)) return [quirks.shift ? x : y, x | VF];
      return operation === 0 ? [y, x] : [x | y, operation > 3 ? x | VF : x];
    case 0x9:
      return [x | y, 0];
    case 0xb:
      return [quirks.jump ? x : 1, 0];
    case 0xd:
      return [x | y, VF];
    case 0xf: {
      const low = opcode & 0xff;
      if (low === 0x55 || low === 0x75) return [upToX, 0];
      if (low === 0x65 || low === 0x85) return [0, upToX];
      return low === 0x07 || low === 0x0a ? [0, x] : low > 0x02 ? [x, 0] : [0, 0];
    }
    default:
      return [0, 0];
  }
}

/**
 * Counts the instructions whose result in VX can never be read. Authors write few of those, so the
 * quirks that give the fewest are probably the right ones.
 */
export function wastedWrites({ instructions, next }: Flow, quirks: Quirks): number {
  const code = [...instructions].sort(([a], [b]) => b - a).map(([address, opcode]) => (
    { address, opcode, uses: variablesOf(opcode, quirks) }
  ));
  const liveAt = new Map<number, number>();
  const liveAfter = (address: number): number =>
    next.get(address)?.reduce((live, lead) => live | (liveAt.get(lead) ?? 0), 0) ?? 0;
  for (let changed = true; changed;) {
    changed = false;
    for (const { address, uses: [reads, writes] } of code) {
      const live = reads | liveAfter(address) & ~writes;
      changed ||= live !== liveAt.get(address);
      liveAt.set(address, live);
    }
  }
  return code.filter(({ address, opcode, uses: [, writes] }) =>
    opcode >> 12 !== 0xd && writes & 1 << (opcode >> 8 & 15) && !(writes & liveAfter(address))
  ).length;
}
