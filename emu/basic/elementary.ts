/**
 * Elementary functions, accurate to about 14 digits. They use only + - * / and square roots,
 * because `Math.sin` and the like differ between JavaScript engines. Round results with
 * `roundReal`.
 */

import { exponentOf, powerOfTwo } from "./real.ts";

/** The sum of `x^(2k+1) * sign^k / (2k+1)`, which is arctan for a sign of -1 and artanh for 1. */
function oddSeries(x: number, sign: number): number {
  let sum = 0;
  for (let n = 21; n > 0; n -= 2) sum = 1 / n + sign * x * x * sum;
  return x * sum;
}

/** The natural logarithm of a positive number. */
export function log(x: number): number {
  const exponent = exponentOf(x * Math.SQRT1_2);
  const near1 = x * powerOfTwo(-exponent);
  return exponent * Math.LN2 + 2 * oddSeries((near1 - 1) / (near1 + 1), 1);
}

/** The exponential. Its argument is clamped, but only far outside the range of five-byte reals. */
export function exp(x: number): number {
  const bounded = Math.max(-700, Math.min(700, x));
  const exponent = Math.round(bounded / Math.LN2);
  const rest = bounded - exponent * Math.LN2;
  let sum = 1;
  for (let n = 13; n > 0; n--) sum = 1 + sum * rest / n;
  return sum * powerOfTwo(exponent);
}

/** The sine of `halfTurns * PI`, exactly zero at whole numbers. */
export function sinPi(halfTurns: number): number {
  const whole = Math.round(halfTurns);
  const x = (halfTurns - whole) * Math.PI;
  let sum = 1;
  for (let n = 19; n > 1; n -= 2) sum = 1 - sum * x * x / (n * (n - 1));
  return whole % 2 === 0 ? x * sum : 0 - x * sum;
}

export function sin(x: number): number {
  return sinPi(x / Math.PI);
}

export function cos(x: number): number {
  return sinPi(x / Math.PI + 0.5);
}

export function atan(x: number): number {
  let reduced = x;
  for (let i = 0; i < 3; i++) reduced /= 1 + Math.sqrt(1 + reduced * reduced);
  return 8 * oddSeries(reduced, -1);
}
