/** Programs, variables, code and screens, between memory and the form that they have in a file. */

import { ascii } from "../../bytes.ts";
import { readDiscPointer, writePointer } from "../../media/sam_pointer.ts";
import type { SamFile } from "../../media/samdos.ts";
import { FileType } from "../../media/samdos_entry.ts";
import { readNumber } from "../firmware/calculator.ts";
import { findChange, NO_LINE, PALTAB_BYTES } from "../firmware/palette.ts";
import { Code, fail } from "../firmware/reports.ts";
import { setMode } from "../firmware/screens.ts";
import {
  ELINE,
  NUMEND,
  NVARS,
  PALTAB,
  PROG,
  RAM_ADDRESS,
  SAVARS,
} from "../firmware/system_variables.ts";
import type { Basic } from "./interpreter.ts";
import {
  findLine,
  linesIn,
  link,
  mergeLines,
  readProgram,
  replaceProgram,
  writeProgram,
} from "./program.ts";
import { requireBlock } from "./references.ts";
import { DIRECT_LINE, type Name } from "./state.ts";
import { restore } from "./statements/assignment.ts";
import {
  allNumbers,
  contentLength,
  createBlock,
  deleteBlock,
  findBlock,
  FIRST_NUMBERS_BYTES,
  HEADER_BYTES,
  setEnd,
  setNumber,
  Type,
  valueOffset,
} from "./variables.ts";

export type FileContents = Omit<SamFile, "name">;

/** By mode. */
const SCREEN_LENGTHS = [0x1b00, 0x3800, 0x6000, 0x6000];
/** The palette, and the longest table of its changes by line. */
const MOST_PALETTE_BYTES = PALTAB_BYTES + 0x1ff;
/** A program's header gives how far each of these is from its start. */
const PROGRAM_PARTS = [NVARS, NUMEND, SAVARS];

function capture({ ram }: Basic, type: FileType, from: number, length: number): FileContents {
  const body = ram.slice(from, from + length);
  return { type, start: from + RAM_ADDRESS, body, typeInfo: new Uint8Array(11).fill(32) };
}

export function captureCode(basic: Basic, address: number, length: number): FileContents {
  return capture(basic, FileType.Code, Math.max(0, address - RAM_ADDRESS), length);
}

export function captureProgram(basic: Basic): FileContents {
  const start = basic.pointer(PROG);
  const file = capture(basic, FileType.Basic, start, basic.pointer(ELINE) - 1 - start);
  PROGRAM_PARTS.forEach((part, i) =>
    writePointer(file.typeInfo, 3 * i, basic.pointer(part) - start)
  );
  return { ...file, programLength: basic.pointer(NVARS) - start };
}

export function captureVariable(basic: Basic, name: Name): FileContents {
  const variable = requireBlock(basic, name);
  const type = name.kind === "array" ? FileType.NumberArray : FileType.StringArray;
  const file = capture(basic, type, variable, HEADER_BYTES + contentLength(basic.ram, variable));
  file.typeInfo.set(file.body.subarray(0, file.typeInfo.length));
  return file;
}

/** The palette and its changes by line are saved after the pixels. */
export function captureScreen(basic: Basic): FileContents {
  const { ram, mode, screen } = basic;
  const palette = ram.subarray(PALTAB, findChange(ram, NO_LINE) + 1);
  const file = capture(basic, FileType.Screen, screen, SCREEN_LENGTHS[mode] + palette.length);
  file.body.set(palette, SCREEN_LENGTHS[mode]);
  file.typeInfo[0] = mode;
  return file;
}

export function loadScreen(basic: Basic, { type, typeInfo, body }: SamFile): void {
  if (type === FileType.Screen && (typeInfo[0] & 3) !== basic.mode) setMode(basic, typeInfo[0] & 3);
  const length = SCREEN_LENGTHS[basic.mode];
  basic.setText(basic.screen, ascii(body.subarray(0, length)));
  const palette = body.subarray(length, length + MOST_PALETTE_BYTES);
  if (palette.length >= PALTAB_BYTES) basic.ram.set(palette, PALTAB);
}

/** `bytes` are a string or an array with its header. */
export function loadVariable(basic: Basic, name: string, bytes: Uint8Array): void {
  const kind = bytes[0] & Type.NumberArray ? "array" : "string";
  const contents = ascii(bytes.subarray(HEADER_BYTES));
  deleteBlock(basic, findBlock(basic, { name, kind }));
  const variable = createBlock(basic, name, bytes[0] & ~Type.Hidden, contents.length);
  basic.setText(variable + HEADER_BYTES, contents);
}

/** The offsets of a program's parts, unless they make no sense, as some tools leave them. */
function partsOf({ typeInfo, body }: SamFile): number[] | undefined {
  const parts = PROGRAM_PARTS.map((_, i) => readDiscPointer(typeInfo, 3 * i));
  const [numbers, gap, blocks] = parts;
  const isValid = numbers > 0 && numbers + FIRST_NUMBERS_BYTES <= gap && gap < blocks;
  return isValid && blocks <= body.length ? parts : undefined;
}

/** Replaces the program and its variables, and goes to `line` if there is one. */
export function loadProgram(basic: Basic, file: SamFile, line: number | undefined): void {
  const { run } = basic;
  const parts = partsOf(file);
  replaceProgram(basic, file.body);
  if (parts) {
    const start = basic.pointer(PROG);
    basic.ram.set(file.body, start);
    parts.forEach((at, i) => basic.setPointer(PROGRAM_PARTS[i], start + at));
    setEnd(basic, start + file.body.length);
  }
  run.stack = [];
  run.afterKeyin = null;
  restore(basic, 0);
  link(basic);
  if (line !== undefined) basic.jump({ line: findLine(basic, line), statement: 1 });
  else if (run.current.line !== DIRECT_LINE) fail(Code.Ok);
}

export function mergeProgram(basic: Basic, file: SamFile): void {
  const { body } = file;
  const arriving = linesIn(body).map(({ number, text }) => ({ number, text }));
  writeProgram(basic, mergeLines([...readProgram(basic), ...arriving]));
  const [numbers, , blocks] = partsOf(file) ?? [];
  if (!numbers) return;
  for (const [variable, name] of allNumbers(body, numbers)) {
    if (body[variable] & (Type.Hidden | Type.Unused)) continue;
    setNumber(basic, name, readNumber(body, valueOffset(body, variable)));
  }
  for (let at = blocks; at + HEADER_BYTES <= body.length;) {
    const block = body.subarray(at, at += HEADER_BYTES + contentLength(body, at));
    loadVariable(
      basic,
      ascii(block.subarray(1, 1 + Math.min(10, block[0] & Type.NameLength))),
      block,
    );
  }
}
