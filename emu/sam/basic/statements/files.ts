/** Files on the disc. SAMDOS adds these commands to a genuine SAM, and numbers their reports. */

import { ascii } from "../../../bytes.ts";
import type { FileSystem, SamFile } from "../../../media/samdos.ts";
import { callCode } from "../../firmware/machine_code.ts";
import { findChange, NO_LINE, PALTAB_BYTES } from "../../firmware/palette.ts";
import { print, selectStream } from "../../firmware/printing.ts";
import { Code, fail, needsRom, Report, toAddress, toWord } from "../../firmware/reports.ts";
import { setMode } from "../../firmware/screens.ts";
import { readPointer, writePointer } from "../../firmware/system.ts";
import {
  ELINE,
  NUMEND,
  NVARS,
  PALTAB,
  PROG,
  RAM_ADDRESS,
  SAVARS,
} from "../../firmware/system_variables.ts";
import { clearLowerScreen, clearScreen } from "../../firmware/windows.ts";
import { readNumber } from "../../firmware/calculator.ts";
import type { Basic } from "../interpreter.ts";
import type { StatementParser, StatementParsers } from "../line.ts";
import type { Parser } from "../parser.ts";
import {
  findLine,
  linesIn,
  link,
  mergeLines,
  readProgram,
  replaceProgram,
  writeProgram,
} from "../program.ts";
import { type Evaluate, requireBlock } from "../references.ts";
import { DIRECT_LINE, type Name } from "../state.ts";
import {
  allNumbers,
  contentLength,
  createBlock,
  deleteBlock,
  findBlock,
  HEADER_BYTES,
  setEnd,
  setNumber,
  Type,
  valueOffset,
} from "../variables.ts";
import { restore } from "./assignment.ts";
import { awaitKey, parseStream } from "./text.ts";

const enum FileType {
  Basic = 16,
  NumberArray,
  StringArray,
  Code,
  Screen,
}

/** What follows the file's name in SAVE, LOAD, MERGE or VERIFY. */
interface Request {
  type: FileType;
  variable?: Name;
  /** CODE's start, length and address to call; or LINE's number. */
  numbers: number[];
}

const TYPE_NAMES = ["BASIC", "D.ARRAY", "$.ARRAY", "CODE", "SCREEN$"];
const SCREEN_LENGTHS = [0x1b00, 0x3800, 0x6000, 0x6000];
/** A BASIC file's header gives where these come, from the start of the program. */
const PROGRAM_PARTS = [NVARS, NUMEND, SAVARS];
/** SAMDOS takes about this long over each byte. */
const BYTE_US = 45;

function dosFail(code: number, message: string): never {
  throw new Report(code, message);
}

function fileNotFound(): never {
  return dosFail(107, "File not found");
}

function nameUsed(): never {
  return dosFail(109, "File name used");
}

function disc({ board }: Basic): FileSystem {
  return board.files ?? fail(Code.MissingDisk);
}

/** There is one drive, so its prefix says nothing. */
function plainName(name: string): string {
  const plain = name.replace(/^d\d?:/i, "").trimEnd();
  return plain.length <= 10 ? plain : fail(Code.InvalidFileName);
}

/** A number picks a file by its place in the directory, and no name at all picks the first. */
function readFile(basic: Basic, name: string | number): SamFile {
  const files = disc(basic);
  const pattern = typeof name === "string"
    ? plainName(name) || "*"
    : files.list().find(({ slot }) => slot === name)?.name;
  const file = pattern && files.read(pattern) || fileNotFound();
  basic.spend(200_000 + BYTE_US * file.body.length);
  return file;
}

function writeFile(basic: Basic, file: SamFile): void {
  const outcome = disc(basic).write(file);
  basic.spend(400_000 + BYTE_US * file.body.length);
  if (outcome === "disc full") dosFail(105, "Not enough space");
  if (outcome === "directory full") dosFail(106, "Directory full");
}

/** The file that SAVE would write. */
function capture(basic: Basic, name: string, { type, variable, numbers }: Request): SamFile {
  const { ram, mode } = basic;
  const typeInfo = new Uint8Array(11).fill(32);
  let [from, to] = [basic.pointer(PROG), basic.pointer(ELINE) - 1];
  let programLength: number | undefined;
  if (variable) {
    from = requireBlock(basic, variable);
    to = from + HEADER_BYTES + contentLength(ram, from);
    typeInfo.set(ram.subarray(from, from + typeInfo.length));
  } else if (type === FileType.Screen) {
    typeInfo[0] = mode;
    from = basic.screen;
    to = from + SCREEN_LENGTHS[mode];
    // The palette and its changes by line are saved after the pixels.
    const end = findChange(ram, NO_LINE) + 1;
    ram.copyWithin(to, PALTAB, end);
    to += end - PALTAB;
  } else if (type === FileType.Code) {
    from = Math.max(0, numbers[0] - RAM_ADDRESS);
    to = from + numbers[1];
  } else {
    PROGRAM_PARTS.forEach((part, i) => writePointer(typeInfo, 3 * i, basic.pointer(part) - from));
    programLength = basic.pointer(NVARS) - from;
  }
  const run = numbers[type === FileType.Code ? 2 : 0];
  const body = ram.slice(from, to);
  return { name, type, start: from + RAM_ADDRESS, body, typeInfo, run, programLength };
}

function loadBlock(basic: Basic, name: string, bytes: Uint8Array): void {
  const kind = bytes[0] & Type.NumberArray ? "array" : "string";
  deleteBlock(basic, findBlock(basic, { name, kind }));
  const contents = ascii(bytes.subarray(HEADER_BYTES));
  basic.setText(
    createBlock(basic, name, bytes[0] & ~Type.Hidden, contents.length) + HEADER_BYTES,
    contents,
  );
}

/** Where a BASIC file's numbers start and end, and where its strings start; unless it is damaged. */
function partsOf({ typeInfo, body }: SamFile): number[] | undefined {
  const parts = PROGRAM_PARTS.map((_, i) => readPointer(typeInfo, 3 * i));
  const isSound = parts[0] > 0 && parts[0] + 92 <= parts[1] && parts[1] < parts[2];
  return isSound && parts[2] <= body.length ? parts : undefined;
}

function loadProgram(basic: Basic, file: SamFile, line = file.run): void {
  const parts = partsOf(file);
  replaceProgram(basic, file.body);
  if (parts) {
    const start = basic.pointer(PROG);
    basic.ram.set(file.body, start);
    parts.forEach((at, i) => basic.setPointer(PROGRAM_PARTS[i], start + at));
    setEnd(basic, start + file.body.length);
  }
  basic.run.stack = [];
  basic.run.afterKeyin = null;
  restore(basic, 0);
  link(basic);
  if (line !== undefined) basic.jump({ line: findLine(basic, line), statement: 1 });
  else if (basic.run.current.line !== DIRECT_LINE) fail(Code.Ok);
}

function merge(basic: Basic, file: SamFile): void {
  const { body } = file;
  const lines = linesIn(body, (start, length) => ascii(body.subarray(start, start + length)));
  writeProgram(
    basic,
    mergeLines([...readProgram(basic), ...lines.map(({ number, text }) => ({ number, text }))]),
  );
  const [numbers, , blocks] = partsOf(file) ?? [];
  if (!numbers) return;
  for (const [variable, name] of allNumbers(body, numbers)) {
    if (body[variable] & (Type.Hidden | Type.Unused)) continue;
    setNumber(basic, name, readNumber(body, valueOffset(body, variable)));
  }
  for (let at = blocks; at + HEADER_BYTES <= body.length;) {
    const block = body.subarray(at, at += HEADER_BYTES + contentLength(body, at));
    loadBlock(basic, ascii(block.subarray(1, 1 + (block[0] & 15))), block);
  }
}

function loadScreen(basic: Basic, { type, typeInfo, body }: SamFile): void {
  if (type === FileType.Screen && (typeInfo[0] & 3) !== basic.mode) setMode(basic, typeInfo[0] & 3);
  const length = SCREEN_LENGTHS[basic.mode];
  basic.setText(basic.screen, ascii(body.subarray(0, length)));
  if (body.length > length + PALTAB_BYTES) {
    basic.ram.set(body.subarray(length, length + 0x228), PALTAB);
  }
}

function load(
  basic: Basic,
  file: SamFile,
  { type, variable, numbers }: Request,
  isMerge = false,
): void {
  const isBytes = (kind: number): boolean => kind === FileType.Code || kind === FileType.Screen;
  if (type !== file.type && !(isBytes(type) && isBytes(file.type))) dosFail(94, "Wrong file type");
  if (variable) return loadBlock(basic, variable.name, file.body);
  if (type === FileType.Screen) return loadScreen(basic, file);
  if (type === FileType.Basic) {
    return isMerge ? merge(basic, file) : loadProgram(basic, file, numbers[0]);
  }
  const [start = file.start, most = Infinity, call = isMerge ? undefined : file.run] = numbers;
  if (file.body.length > most) fail(Code.LoadingError);
  basic.setText(start - RAM_ADDRESS, ascii(file.body));
  if (call !== undefined) callCode(basic, toAddress(call));
}

/** Loads a file of any kind that can stand alone, and starts it even if it has no auto-run line. */
export function startFile(basic: Basic, name: string): void {
  const file = readFile(basic, name);
  if (file.type === FileType.Basic) return loadProgram(basic, file, file.run ?? 0);
  load(basic, file, {
    type: file.type === FileType.Screen ? file.type : FileType.Code,
    numbers: [],
  });
}

function parseRequest(parser: Parser): Evaluate<Request> {
  if (parser.accept("SCREEN$")) return () => ({ type: FileType.Screen, numbers: [] });
  if (parser.accept("DATA")) {
    const variable = parser.wholeVariable();
    if (variable.kind === "number") fail(Code.NotUnderstood);
    const type = variable.kind === "array" ? FileType.NumberArray : FileType.StringArray;
    return () => ({ type, variable, numbers: [] });
  }
  if (parser.accept("CODE")) {
    const numbers = parser.atEnd() ? [] : parser.list(() => parser.number());
    if (numbers.length > 3) fail(Code.NotUnderstood);
    return (basic) => ({
      type: FileType.Code,
      numbers: numbers.map((get) => toAddress(get(basic))),
    });
  }
  const line = parser.numberAfter("LINE");
  return (basic) => ({ type: FileType.Basic, numbers: line ? [toWord(line(basic))] : [] });
}

function reading(use: (basic: Basic, file: SamFile, request: Request) => void): StatementParser {
  return (parser) => {
    const name = parser.expression();
    const request = parseRequest(parser);
    parser.emit((basic) => {
      const [wanted, details] = [name.get(basic), request(basic)];
      const file = readFile(basic, wanted);
      // LOAD with a number alone takes a file as whatever it is.
      if (!name.isString && details.type === FileType.Basic) details.type = file.type;
      use(basic, file, details);
    });
  };
}

/** Whether a file of this name may be written. Asks first if there is one already. */
function mayWrite(basic: Basic, name: string): boolean {
  const { run } = basic;
  if (!run.confirming) {
    if (!disc(basic).read(name)) return true;
    run.confirming = true;
    clearLowerScreen(basic);
    print(basic, `Replace "${name}"? (y/n)`);
  }
  const key = awaitKey(basic);
  if (key < 0) return false;
  run.confirming = false;
  clearLowerScreen(basic);
  return "yY".includes(String.fromCharCode(key));
}

/** `"old" TO "new"`. */
function twoNames(use: (basic: Basic, from: SamFile, to: string) => void): StatementParser {
  return (parser) => {
    const from = parser.string();
    parser.expect("TO");
    const to = parser.string();
    parser.emit((basic) => {
      const [file, name] = [readFile(basic, from(basic)), newName(to(basic))];
      if (disc(basic).read(name)) nameUsed();
      use(basic, file, name);
    });
  };
}

function newName(name: string): string {
  return /^[^*?]+$/.test(plainName(name)) ? plainName(name) : fail(Code.InvalidFileName);
}

function lacking(keyword: string): StatementParser {
  return (parser) => {
    while (!parser.atEnd()) parser.accept("TO") || parser.accept("OFF") || parser.expression();
    parser.emit(() => needsRom(`${keyword}, and a DOS`));
  };
}

export const FILES: StatementParsers = {
  LOAD: reading(load),
  MERGE: reading((basic, file, request) => load(basic, file, request, true)),
  VERIFY: reading((basic, file, request) => {
    const [start = file.start, length = file.body.length] = request.numbers;
    const { body } = capture(basic, "", { ...request, numbers: [start, length] });
    if (ascii(body) !== ascii(file.body)) dosFail(93, "Verify failed");
  }),
  SAVE(parser) {
    const replaces = parser.accept("OVER");
    const name = parser.string();
    const request = parseRequest(parser);
    parser.emit((basic) => {
      const [fileName, details] = [newName(name(basic)), request(basic)];
      if (details.type === FileType.Code && details.numbers.length < 2) fail(Code.NotUnderstood);
      if (replaces || mayWrite(basic, fileName)) {
        writeFile(basic, capture(basic, fileName, details));
      }
    });
  },
  ERASE(parser) {
    parser.accept("OVER");
    const name = parser.string();
    parser.emit((basic) => disc(basic).erase(readFile(basic, plainName(name(basic)) || " ").name));
  },
  RENAME: twoNames((basic, { name }, to) => disc(basic).rename(name, to)),
  COPY: twoNames((basic, file, name) => writeFile(basic, { ...file, name })),
  DIR(parser) {
    parser.emit((basic) => {
      clearScreen(basic);
      selectStream(basic, 2);
    });
    if (parseStream(parser) && !parser.accept(";")) parser.accept(",");
    while (!parser.atEnd()) parser.accept("!") || parser.expression();
    parser.emit((basic) => {
      const files = disc(basic);
      const rows = files.list().filter(({ hidden }) => !hidden).map((
        { slot, name, sectors, type },
      ) =>
        `${`${slot}`.padStart(2)} ${name.replace(/[^ -~]/g, "?").padEnd(10)}` +
        `${`${sectors}`.padStart(5)} ${TYPE_NAMES[type - FileType.Basic] ?? "OTHER"}\r`
      );
      print(basic, `${rows.join("")}\r${files.freeBytes() >> 10}K free\r`);
    });
  },
  BOOT(parser) {
    const dosOnly = parser.optionalNumber();
    parser.emit((basic) =>
      dosOnly(basic) || disc(basic).read("auto*") && startFile(basic, "auto*")
    );
  },
  /** The disc is the only device. */
  DEVICE(parser) {
    parser.name(/./y);
    parser.optionalNumber();
  },
  ...Object.fromEntries(["FORMAT", "MOVE", "PROTECT", "HIDE"].map((name) => [name, lacking(name)])),
};
