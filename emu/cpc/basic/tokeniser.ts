/** Turns typed lines into the form in which Locomotive BASIC stores them. */

import { exponentByte, mantissaWord, MAX_REAL } from "../../basic/real.ts";
import { SourceError } from "../../errors.ts";
import { BasicError, errorMessage, fail, LINE_TOO_LONG } from "./errors.ts";
import { matchAt, type ParsedNumber, parseNumber } from "./number_parser.ts";
import * as Token from "./tokens.ts";

export const MAX_TOKEN_BYTES = 299;

/** Numbers after these are line numbers. */
const LINE_KEYWORDS = /^(AUTO|DELETE|EDIT|ELSE|ERL|GOSUB|GOTO|LIST|RENUM|RESTORE|RESUME|RUN|THEN)$/;
/** The rest of the statement after these is kept as text. */
const TEXT_KEYWORDS = /^(DATA|DEFINT|DEFREAL|DEFSTR)$/;

/** Other ways to write keywords, once blanks are removed. */
const SYNONYMS: Record<string, string> = { "?": "PRINT", "=>": ">=", "=<": "<=" };
const SPELLINGS = [...Object.keys(SYNONYMS), ...Token.KEYWORDS.flat()];
/** Longer spellings come first, and blanks are optional inside those that have two parts. */
const KEYWORD = new RegExp(
  SPELLINGS.toSorted((a, b) => b.length - a.length).map((spelling) =>
    spelling.replace(/[$?+*^\\]/, "\\$&").replace(/ |(?<=GO)|(?<=^[<=>])(?=.)/g, "[ \t\n]*")
  ).join("|"),
  "iy",
);
const NAME = /[A-Z\d.]*/iy;
const STRING = /"[^"]*"?/y;
const STATEMENT_TEXT = /(?:"[^"]*"?|[^":])*/y;
const DIGITS = /\d+/y;

function codes(text: string): number[] {
  return Array.from(text, (character) => character.charCodeAt(0));
}

function wordBytes(value: number): number[] {
  return [value & 0xff, value >> 8 & 0xff];
}

function nameBytes(name: string): number[] {
  const bytes = codes(name || "\0");
  bytes[bytes.length - 1] |= 0x80;
  return bytes;
}

/** Outside strings and comments, control codes become spaces and high codes are dropped. */
function plainText(text: string): string {
  return text.replace(
    /("[^"]*"?)|[^ -\x7f]/g,
    (other, string) => string ?? (other < " " ? " " : ""),
  );
}

function numberBytes({ value, base, isInteger }: ParsedNumber): number[] {
  if (base !== 10) return [base === 2 ? Token.BINARY : Token.HEX, ...wordBytes(value)];
  if (!isInteger) {
    const real = Math.min(value, MAX_REAL);
    const mantissa = real && mantissaWord(real);
    return [
      Token.REAL_CONSTANT,
      ...wordBytes(mantissa),
      ...wordBytes(mantissa >> 16),
      exponentByte(real),
    ];
  }
  if (value < 10) return [Token.ZERO + value];
  return value < 0x100 ? [Token.BYTE, value] : [Token.WORD, ...wordBytes(value)];
}

function keywordAt(text: string, at: number): { keyword: string; end: number } | undefined {
  const typed = matchAt(KEYWORD, text, at)?.[0];
  if (!typed) return undefined;
  const end = at + typed.length;
  const spelling = typed.toUpperCase().replace(/\s/g, "");
  const runsOn = /\w$/.test(typed) && spelling !== "FN" && matchAt(NAME, text, end)![0];
  if (runsOn) return undefined;
  const keyword = SYNONYMS[spelling] ?? SPELLINGS.find((s) => s.replaceAll(" ", "") === spelling)!;
  return { keyword, end };
}

/** Tokenises statements, adding no end marker. Throws `BasicError` if they come out too long. */
export function tokeniseStatements(text: string, maxBytes = MAX_TOKEN_BYTES): number[] {
  const bytes: number[] = [];
  let at = 0;
  /** What a digit would start here. Straight after a variable it is only text. */
  let digitsAre: "number" | "line" | "text" = "number";
  const take = (pattern: RegExp): string => {
    const taken = matchAt(pattern, text, at)![0];
    at += taken.length;
    return taken;
  };

  while (at < text.length) {
    const character = text[at];
    const found = keywordAt(text, at);
    if (found) {
      const { keyword } = found;
      const token = Token.tokenOf(keyword);
      if (token < 0x80) bytes.push(Token.FUNCTION_PREFIX);
      if (token === Token.ELSE || token === Token.APOSTROPHE) bytes.push(Token.COLON);
      bytes.push(token);
      at = found.end;
      if (token === Token.REM || token === Token.APOSTROPHE) bytes.push(...codes(take(/.*/sy)));
      if (TEXT_KEYWORDS.test(keyword)) bytes.push(...codes(plainText(take(STATEMENT_TEXT))));
      if (LINE_KEYWORDS.test(keyword)) digitsAre = "line";
      else if (/\w/.test(keyword) || digitsAre === "text") digitsAre = "number";
    } else if (/[A-Z]/i.test(character)) {
      const name = take(NAME);
      const suffix = take(/[%$!]?/y);
      const token = suffix ? Token.TYPE_SUFFIXES.indexOf(suffix) + 2 : Token.PLAIN_VARIABLE;
      bytes.push(token, 0, 0, ...nameBytes(name));
      digitsAre = "text";
    } else if (/\d/.test(character) && digitsAre === "line") {
      const digits = take(DIGITS);
      bytes.push(
        ...isLineNumber(+digits) ? [Token.LINE_NUMBER, ...wordBytes(+digits)] : codes(digits),
      );
    } else if (character === "&" || /[\d.]/.test(character)) {
      const number = character === "&" || digitsAre === "number"
        ? parseNumber(text, at)
        : undefined;
      const end = number?.end ?? at + 1;
      const isValid = number && (number.base === 10 || number.value <= 0xffff);
      bytes.push(...isValid ? numberBytes(number) : codes(plainText(text.slice(at, end))));
      at = end;
    } else if (character === '"') {
      bytes.push(...codes(take(STRING)));
    } else if (character === "|") {
      at++;
      bytes.push(Token.BAR, 0, ...nameBytes(take(NAME).toUpperCase()));
      digitsAre = "number";
    } else {
      at++;
      bytes.push(...character === ":" ? [Token.COLON] : codes(plainText(character)));
      const isSymbol = character > " " && character < "\x80";
      if (":#".includes(character) || isSymbol && digitsAre === "text") digitsAre = "number";
    }
  }
  return bytes.length > maxBytes ? fail(LINE_TOO_LONG) : bytes;
}

function isLineNumber(number: number): boolean {
  return number > 0 && number <= 0xffff;
}

export interface StoredLine {
  number: number;
  /** The whole line with its header and end marker, or nothing if the line is to be deleted. */
  bytes: number[];
}

/** Tokenises a program line; gives nothing if the text has no valid line number. */
export function tokeniseLine(text: string): StoredLine | undefined {
  const [, digits, statements] = /^[ \t\n]*(\d*) ?(.*)/s.exec(text)!;
  const number = +digits;
  if (!isLineNumber(number)) return undefined;
  if (/^[ \t\n]*$/.test(statements)) return { number, bytes: [] };
  const tokens = tokeniseStatements(statements);
  const length = Token.LINE_HEADER_BYTES + tokens.length + 1;
  return { number, bytes: [...wordBytes(length), ...wordBytes(number), ...tokens, 0] };
}

/**
 * Tokenises a listing as if its rows were typed in turn, into lines and the program's end marker.
 * Throws `SourceError`.
 */
export function tokenise(source: string): Uint8Array {
  const lines: number[][] = [];
  const rows = source.replace(/^\ufeff/, "").replaceAll("↑", "^").split(/\r?\n/);
  // Files from a CPC end at a Control-Z, and whatever fills the rest of the sector follows it.
  const end = rows.findIndex((row) => row[0] === "\x1a");
  for (const [index, row] of rows.slice(0, end < 0 ? undefined : end).entries()) {
    if (row.trim() === "") continue;
    const line = tokeniseRow(row, index + 1);
    lines[line.number] = line.bytes;
  }
  return Uint8Array.from([...lines.flat(), 0, 0]);
}

function tokeniseRow(text: string, row: number): StoredLine {
  const refuse = (reason: string): never => {
    throw new SourceError(row, reason);
  };
  const foreign = [...text].find((character) => character > "\xff" || character === "\0");
  if (foreign) refuse(`the CPC cannot store the character ${JSON.stringify(foreign)}`);
  if (text.length > Token.MAX_LINE_CHARACTERS) {
    refuse(`${errorMessage(LINE_TOO_LONG)}: ${text.length} characters, and the limit is 255`);
  }
  try {
    return tokeniseLine(text) ?? refuse("a line must start with a number from 1 to 65535");
  } catch (error) {
    if (!(error instanceof BasicError)) throw error;
    return refuse(`${errorMessage(error.code)}: more than ${MAX_TOKEN_BYTES} bytes once tokenised`);
  }
}
