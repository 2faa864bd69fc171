/** Finds a CHIP-8 program's code by following it from its start. */

import { formOf } from "./assembler/mnemonics.ts";
import { dialectOf } from "./dialects.ts";
import { PROGRAM_START, Routine } from "./layout.ts";

export interface Trace {
  /** The opcodes that can be reached from 0200, by address. */
  instructions: Map<number, number>;
  /** How many paths end in something that is not an instruction. */
  faults: number;
}

export function trace(program: Uint8Array): Trace {
  const end = PROGRAM_START + program.length;
  const instructions = new Map<number, number>();
  const reached = new Set([PROGRAM_START]);
  let faults = 0;
  // A Set's iterator also visits what is added on the way.
  for (const address of reached) {
    if (address === end) continue;
    const offset = address - PROGRAM_START;
    const opcode = program[offset] << 8 | program[offset + 1];
    const next = offset >= 0 && address < end ? successors(opcode, address, end) : undefined;
    if (next) instructions.set(address, opcode);
    else faults++;
    next?.forEach((successor) => reached.add(successor));
  }
  return { instructions, faults };
}

/** Where an instruction can lead, or nothing if no program would hold it. */
function successors(opcode: number, address: number, end: number): number[] | undefined {
  const next = address + 2;
  const target = opcode & 0xfff;
  if (opcode === 0xf000) return [next + 2];
  if (dialectOf(opcode)) return [next];
  switch (formOf(opcode)?.mnemonic) {
    case undefined:
      return;
    case "RET":
      return [];
    case "SYS":
      return target === Routine.DisplayOn || callsMachineCode(opcode) && target < end
        ? [next]
        : undefined;
    case "JP":
      return [target];
    case "CALL":
      return [target, next];
    case "SE":
    case "SNE":
    case "SKP":
    case "SKNP":
      return [next, next + 2];
    default:
      return [next];
  }
}

export function callsMachineCode(opcode: number): boolean {
  return opcode >= PROGRAM_START && opcode < 0x1000;
}
