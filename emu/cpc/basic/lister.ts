/** Turns stored lines back into text. */

import { unpackReal } from "../../basic/real.ts";
import { ascii, hex, wordAt } from "../../bytes.ts";
import { formatNumber } from "./number_format.ts";
import * as Token from "./tokens.ts";

export function realAt(bytes: Uint8Array, at: number): number {
  return unpackReal(bytes[at + 4] ?? 0, wordAt(bytes, at) | wordAt(bytes, at + 2) << 16);
}

/** A name whose last character has its top bit set. */
export function nameAt(bytes: Uint8Array, at: number): string {
  const end = Token.afterName(bytes, at);
  return ascii(bytes.subarray(at, end).map((byte) => byte & 0x7f)).replace("\0", "");
}

function constantText(bytes: Uint8Array, at: number, origin: number): string {
  const word = wordAt(bytes, at + 1);
  switch (bytes[at]) {
    case Token.BYTE:
      return `${word & 0xff}`;
    case Token.WORD:
    case Token.LINE_NUMBER:
      return `${word}`;
    case Token.BINARY:
      return `&X${word.toString(2)}`;
    case Token.HEX:
      return `&${hex(word, 1)}`;
    case Token.LINE_POINTER:
      return `${wordAt(bytes, word - origin + 3)}`;
    case Token.REAL_CONSTANT:
      return formatNumber(realAt(bytes, at + 1));
    default:
      return `${bytes[at] - Token.ZERO}`;
  }
}

function tokenText(bytes: Uint8Array, at: number, origin: number): string {
  const token = bytes[at];
  const next = bytes[at + 1];
  const rest = (): string => ascii(bytes.subarray(at + 1, Token.afterToken(bytes, at)));
  if (token === Token.COLON) return next === Token.ELSE || next === Token.APOSTROPHE ? "" : ":";
  if (Token.isVariable(token)) {
    return nameAt(bytes, at + 3) + (Token.TYPE_SUFFIXES[token - 2] ?? "");
  }
  if (token < Token.SPACE) return constantText(bytes, at, origin);
  if (token === Token.BAR) return "|" + nameAt(bytes, at + 2);
  if (token === Token.FUNCTION_PREFIX) return Token.KEYWORDS[next] ?? "?";
  return (token < 0x80 ? String.fromCharCode(token) : Token.KEYWORDS[token] ?? "?") + rest();
}

/** Lists the line that starts at `line`. `origin` is the address of the first of the bytes. */
export function listLine(bytes: Uint8Array, line: number, origin = 0): string {
  let text = `${wordAt(bytes, line + 2)} `;
  let endsInWord = false;
  const start = line + Token.LINE_HEADER_BYTES;
  for (let at = start; bytes[at] > Token.END_OF_LINE; at = Token.afterToken(bytes, at)) {
    const token = bytes[at];
    const item = tokenText(bytes, at, origin);
    // Two words that were typed without a gap, such as `1TO`, get one.
    if (endsInWord && /^[A-Z\d.&%$!]/i.test(item)) text += " ";
    text += item;
    if (item === "") continue;
    const isText = token >= Token.SPACE && token < 0x80 && token !== Token.BAR;
    endsInWord = !isText && token !== Token.FN && /[\w.]$/.test(item);
  }
  return text;
}

/** Lists a whole program, a row a line. Unlike LIST, it does not cut long lines short. */
export function list(program: Uint8Array): string {
  let text = "";
  for (
    let line = 0;
    wordAt(program, line) > Token.LINE_HEADER_BYTES;
    line += wordAt(program, line)
  ) {
    text += listLine(program, line, Token.PROGRAM_START) + "\n";
  }
  return text;
}
