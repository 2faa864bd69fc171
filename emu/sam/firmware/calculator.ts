/** The SAM's arithmetic on five-byte numbers, which are held as the doubles that they equal. */

import {
  exponentByte,
  exponentOf,
  mantissaWord,
  MAX_REAL,
  powerOfTwo,
  roundReal,
  unpackReal,
} from "../../basic/real.ts";
import { Code, fail } from "./reports.ts";

export const NUMBER_BYTES = 5;

/** Whether a number has the short form, in which it is stored and worked on faster. */
export function isSmall(x: number): boolean {
  return (x | 0) === x && x < 0x10000 && x > -0x10000;
}

export function real(x: number): number {
  const rounded = roundReal(x);
  return Math.abs(rounded) <= MAX_REAL ? rounded : fail(Code.NumberTooLarge);
}

/** There are no guard bits: the smaller operand is first rounded to the larger's last place. */
export function add(a: number, b: number): number {
  if (isSmall(a) && isSmall(b)) return a + b;
  if (Math.abs(a) < Math.abs(b)) return add(b, a);
  const unit = powerOfTwo(exponentOf(a) - 32);
  return real(a + Math.sign(b) * Math.floor(Math.abs(b) / unit + 0.5) * unit);
}

export function multiply(a: number, b: number): number {
  return real(a * b);
}

/** Zero divided by zero is zero. */
export function divide(a: number, b: number): number {
  return a === 0 ? 0 : b === 0 ? fail(Code.NumberTooLarge) : real(a / b);
}

/** Scales by repeated squaring, rounding each step, which decides the last digit of a result. */
export function timesPowerOfTen(x: number, exponent: number): number {
  let result = x;
  let power = 10;
  for (let bits = Math.abs(exponent); bits > 0; bits >>= 1) {
    if (bits & 1) result = exponent < 0 ? divide(result, power) : multiply(result, power);
    if (bits > 1) power = multiply(power, power);
  }
  return result;
}

export function readNumber(bytes: ArrayLike<number>, at: number): number {
  if (bytes[at]) {
    const mantissa = bytes[at + 1] << 24 | bytes[at + 2] << 16 | bytes[at + 3] << 8 | bytes[at + 4];
    return unpackReal(bytes[at], mantissa);
  }
  const word = bytes[at + 2] | bytes[at + 3] << 8;
  return bytes[at + 1] && word ? word - 0x10000 : word;
}

export function writeNumber(bytes: Uint8Array, at: number, x: number, small = isSmall(x)): void {
  const mantissa = small
    ? (x < 0 ? 0xff00_0000 : 0) | (x & 0xff) << 16 | x & 0xff00
    : mantissaWord(x);
  bytes[at] = small ? 0 : exponentByte(x);
  bytes[at + 1] = mantissa >> 24;
  bytes[at + 2] = mantissa >> 16;
  bytes[at + 3] = mantissa >> 8;
  bytes[at + 4] = mantissa;
}

/** Eight significant digits, rounded from nine that are cut off. */
export function formatNumber(x: number): string {
  if (Number.isInteger(x) && Math.abs(x) < 1e8) return `${x}`;
  if (x < 0) return `-${formatNumber(-x)}`;
  const bits = exponentOf(x);
  const decimals = Math.trunc(Math.abs(bits) * 0.30103);
  const shift = bits <= 0 ? decimals + 9 : bits >= 30 ? 8 - decimals : 0;
  let scaled = timesPowerOfTen(x, shift);
  let exponent = 8 - shift;
  for (; scaled < 1e8; exponent--) scaled *= 10;
  for (; scaled >= 1e9; exponent++) scaled /= 10;
  const rounded = `${Math.floor((Math.floor(scaled) + 5) / 10)}`;
  // Rounding up to a power of ten goes wrong in the ROM for a large number: 999999999 shows as 1E+8.
  if (rounded.length > 8 && exponent === 7) return rounded;
  if (rounded.length > 8 && bits < 30) exponent++;
  const digits = rounded.replace(/0+$/, "");
  if (exponent < -5 || exponent > 7) {
    return `${withPoint(digits, 1)}E${exponent > 0 ? "+" : ""}${exponent}`;
  }
  return exponent < 0 ? `0.${"0".repeat(-1 - exponent)}${digits}` : withPoint(digits, exponent + 1);
}

function withPoint(digits: string, whole: number): string {
  if (digits.length <= whole) return digits.padEnd(whole, "0");
  return `${digits.slice(0, whole)}.${digits.slice(whole)}`;
}
