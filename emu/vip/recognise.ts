/** Tells CHIP-8 programs, which have no header, from other files by following their code. */

import { InputError } from "../errors.ts";
import { runFrames } from "../headless.ts";
import type { Media } from "../machine.ts";
import { formOf } from "./assembler/mnemonics.ts";
import { start } from "./built_in.ts";
import { dialectOf } from "./dialects.ts";
import { MAX_PROGRAM_SIZE, PROGRAM_START, RAM_SIZE, ROM_SIZE, Routine } from "./layout.ts";
import { startsLikeInterpreter } from "./roms.ts";

/** The most that XO-CHIP, the largest dialect, can address. */
const MAX_DIALECT_SIZE = 0x10000 - PROGRAM_START;
/** Real programs have paths that only look wrong: dead ends, and code that they patch. */
const INSTRUCTIONS_PER_FAULT = 14;
const TRIAL_FRAMES = 300;

export interface Trace {
  /** The addresses of the instructions that can be reached from 0200. */
  instructions: Set<number>;
  /** How many paths end in something that is not an instruction. */
  faults: number;
}

export function opcodeAt(program: Uint8Array, address: number): number {
  return program[address - PROGRAM_START] << 8 | program[address - PROGRAM_START + 1];
}

export function trace(program: Uint8Array): Trace {
  const end = PROGRAM_START + program.length;
  const instructions = new Set<number>();
  const reached = new Set([PROGRAM_START]);
  let faults = 0;
  // A Set's iterator also visits what is added on the way.
  for (const address of reached) {
    const inside = address >= PROGRAM_START && address < end;
    const next = inside ? successors(opcodeAt(program, address), address, end) : undefined;
    if (next) instructions.add(address);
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
      return target === Routine.DisplayOn || target >= PROGRAM_START && target < end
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

function looksLikeProgram(bytes: Uint8Array): boolean {
  const { instructions, faults } = trace(bytes);
  const hasOutput = [...instructions].some((address) => {
    const opcode = opcodeAt(bytes, address);
    return opcode >> 12 === 0xd || opcode >> 12 === 0 || (opcode & 0xf0ff) === 0xf018;
  });
  return hasOutput && instructions.size >= faults * INSTRUCTIONS_PER_FAULT;
}

/** Throws `InputError` for a program that is CHIP-8 but cannot start on a VIP. */
export function recognise(file: Uint8Array): Media | undefined {
  const bytes = startsLikeInterpreter(file) ? file.slice(ROM_SIZE, RAM_SIZE) : file;
  if (bytes.length > MAX_DIALECT_SIZE || !looksLikeProgram(bytes)) return;
  if (bytes.length > MAX_PROGRAM_SIZE) {
    throw new InputError("this program needs XO-CHIP: it is too large for a VIP");
  }
  const media: Media = { kind: "program", bytes };
  refuseOtherDialects(media);
  return media;
}

/** Some programs hold later instructions only behind a menu, so the test is to try them. */
function refuseOtherDialects(media: Media): void {
  const opcodes = [...trace(media.bytes).instructions].map((at) => opcodeAt(media.bytes, at));
  if (!opcodes.some(dialectOf)) return;
  const machine = start({ media });
  runFrames(machine, TRIAL_FRAMES);
  if (!machine.stop) return;
  const dialects = opcodes.map(dialectOf);
  const dialect = dialects.includes("XO-CHIP") ? "XO-CHIP" : "SUPER-CHIP";
  throw new InputError(`this program needs ${dialect}, which the VIP does not have`);
}
