import { assemble } from "../chip8_language/assembler/assemble.ts";
import { disassemble } from "../chip8_language/assembler/disassemble.ts";
import { FORMS, formsOf, type InstructionSet } from "../chip8_language/assembler/mnemonics.ts";
import { isText, readsLikeProgram } from "../chip8_language/recognise.ts";
import { trace } from "../chip8_language/trace.ts";
import type { Formats } from "../formats.ts";
import type { Media } from "../machine.ts";
import { runTrial } from "./choice/trial.ts";
import { checkLength } from "./configure.ts";
import { MAX_PROGRAM_SIZE, RAM_SIZE } from "./layout.ts";
import { optionsOf } from "./options.ts";

const LATER_FORMS = formsOf({
  "SCD nibble": 0x00c0,
  "SCU nibble": 0x00d0,
  "SCR": 0x00fb,
  "SCL": 0x00fc,
  "EXIT": 0x00fd,
  "LOW": 0x00fe,
  "HIGH": 0x00ff,
  "SAVE Vx Vy": 0x5002,
  "LOAD Vx Vy": 0x5003,
  "LONG I word": 0xf000,
  "PLANE planes": 0xf001,
  "AUDIO": 0xf002,
  "LD HF Vx": 0xf030,
  "PITCH Vx": 0xf03a,
  "LD R Vx": 0xf075,
  "LD Vx R": 0xf085,
});

/** These come first, since SYS would take their opcodes. */
const INSTRUCTIONS: InstructionSet = { forms: [...LATER_FORMS, ...FORMS], end: RAM_SIZE };
/** Random bytes break down well before they have run this many different instructions. */
const CONVINCING_RUN = 40;

export const formats: Formats = {
  compile: (source) => assemble(source, INSTRUCTIONS).bytes,
  list: (program) => disassemble(program, INSTRUCTIONS),
  recognise,
};

function recognise(file: Uint8Array, name = ""): Media | undefined {
  const bytes = file.subarray(0, MAX_PROGRAM_SIZE);
  if (isText(bytes)) return;
  const isTooLong = file.length > MAX_PROGRAM_SIZE;
  const isProgram = isTooLong && /\.(ch8|sc8|xo8)$/i.test(name) ||
    readsLikeProgram(trace(bytes), bytes.length) || !isTooLong && runsLikeProgram(bytes);
  if (!isProgram) return;
  checkLength(file);
  return { kind: "program", bytes: file };
}

/** A trace cannot follow a program that writes its own code. */
function runsLikeProgram(bytes: Uint8Array): boolean {
  const { fault, executed, spriteRows } = runTrial(bytes, optionsOf("octo"));
  return fault === undefined && spriteRows > 0 && executed.size >= CONVINCING_RUN;
}
