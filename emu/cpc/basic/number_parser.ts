/** Reads numbers from text, for the tokeniser, VAL, READ and INPUT. */

import { scaleByTen } from "./arithmetic.ts";
import { roundReal } from "../../basic/real.ts";

export interface ParsedNumber {
  /** May be out of range: beyond MAX_REAL, or beyond 16 bits in bases 2 and 16. */
  value: number;
  /** The index after the number. */
  end: number;
  base: number;
  isInteger: boolean;
}

const SIGNIFICANT_DIGITS = 12;
/** Blanks between the parts of a number are ignored, so `1 2` is twelve. */
const DECIMAL = /(?=\.?\s*\d)((?:\s*\d)*)(\s*\.(?:\s*\d)*)?(?:\s*E\s*([+-]?)\s*(\d+))?/iy;
const BASED = /&\s*(?:X\s*([01]+)|H?\s*([\dA-F]+))/iy;

export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** Reads a number that has no sign. */
export function parseNumber(text: string, at: number): ParsedNumber | undefined {
  const based = matchAt(BASED, text, at);
  if (based) {
    const base = based[1] ? 2 : 16;
    const value = parseInt(based[1] ?? based[2], base);
    return { value, end: BASED.lastIndex, base, isInteger: true };
  }
  const decimal = matchAt(DECIMAL, text, at);
  if (!decimal) return undefined;
  const [, whole, fraction = "", exponentSign = "", exponent = ""] = decimal;
  const places = fraction.replace(/\D/g, "");
  const digits = (whole + places).replace(/^[0\s]+|\s/g, "");
  const dropped = Math.max(0, digits.length - SIGNIFICANT_DIGITS);
  const power = Math.min(+exponent, 127) * (exponentSign === "-" ? -1 : 1);
  const mantissa = roundReal(+digits.slice(0, SIGNIFICANT_DIGITS));
  const value = scaleByTen(mantissa, power + dropped - places.length);
  const isInteger = !fraction && !exponent && value <= 0x7fff;
  return { value, end: DECIMAL.lastIndex, base: 10, isInteger };
}

/** Reads a number from the start of some data. Text that does not start like a number is zero. */
export function parseSigned(text: string): ParsedNumber | undefined {
  const [lead, sign] = /^[ \t\n]*([+-]?)[ \t\n]*/.exec(text)!;
  const end = lead.length;
  if (!sign && !/[\d.&]/.test(text.charAt(end))) {
    return { value: 0, end, base: 10, isInteger: true };
  }
  const number = sign && text[end] === "&" ? undefined : parseNumber(text, end);
  return number && sign === "-" ? { ...number, value: 0 - number.value } : number;
}
