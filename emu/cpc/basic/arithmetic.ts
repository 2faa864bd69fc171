/** Real arithmetic, rounded step by step as on the CPC. Results may exceed MAX_REAL. */

import { exponentOf, powerOfTen, powerOfTwo, roundReal } from "../../basic/real.ts";

/** The largest power of ten that a 32-bit mantissa holds exactly. */
const MAX_EXACT_POWER = 13;
/** The 32 bits of the mantissa and eight guard bits. */
const ADDER_BITS = 40;

export function add(a: number, b: number): number {
  const sum = a + b;
  if ((sum | 0) === sum || a * b >= 0) return roundReal(sum);
  // In a subtraction, the bits that fall off the end of the adder can change the rounding.
  const unit = powerOfTwo(exponentOf(Math.max(Math.abs(a), Math.abs(b))) - ADDER_BITS);
  return roundReal((Math.trunc(a / unit) + Math.trunc(b / unit)) * unit);
}

export function multiply(a: number, b: number): number {
  return roundReal(a * b);
}

export function divide(a: number, b: number): number {
  return roundReal(a / b);
}

export function scaleByTen(x: number, power: number): number {
  for (let left = Math.abs(power); left > 0; left -= MAX_EXACT_POWER) {
    const factor = powerOfTen(Math.min(left, MAX_EXACT_POWER));
    x = power > 0 ? multiply(x, factor) : divide(x, factor);
  }
  return x;
}

export function roundHalfAway(x: number): number {
  return x < 0 ? 0 - Math.floor(0.5 - x) : Math.floor(x + 0.5);
}
