/** The mathematical functions. Steps that lose digits in the ROM are rounded here too. */

import { atan, exp, log, sinPi } from "../../basic/elementary.ts";
import { roundReal } from "../../basic/real.ts";
import { add, divide, isSmall, multiply, real } from "../firmware/calculator.ts";
import { Code, fail } from "../firmware/reports.ts";
import type { System } from "../firmware/system.ts";

export const PI: number = roundReal(Math.PI);
const TURNS_PER_RADIAN = roundReal(0.5 / Math.PI);
const LOG2_E = roundReal(Math.LOG2E);

export function sine(x: number): number {
  const turns = multiply(x, TURNS_PER_RADIAN);
  return real(sinPi(2 * add(turns, -Math.floor(add(turns, 0.5)))));
}

export function cosine(x: number): number {
  return sine(add(x, PI / 2));
}

export function squareRoot(x: number): number {
  return x < 0 ? fail(Code.InvalidArgument) : real(Math.sqrt(x));
}

export function arctangent(x: number): number {
  return real(atan(x));
}

export function arcsine(x: number): number {
  return 2 * arctangent(divide(x, add(squareRoot(add(1, -multiply(x, x))), 1)));
}

export function logarithm(x: number): number {
  return x <= 0 ? fail(Code.InvalidArgument) : real(log(x));
}

export function exponential(x: number): number {
  return real(exp(multiply(x, LOG2_E) * Math.LN2));
}

/** Small whole powers are multiplied out, so only they can take a negative base. */
export function power(sys: System, base: number, exponent: number): number {
  if (exponent !== (exponent & 63)) {
    sys.spend(base && 31_000);
    return base && exponential(multiply(exponent, logarithm(base)));
  }
  let result = 1;
  for (let i = 0; i < exponent; i++) {
    result = multiply(result, base);
    sys.spend(isSmall(result) ? 330 : 800);
  }
  return result;
}
