/**
 * The CPC's elementary functions. Programs can see their last bits (SQR(25) is not 5), so they use
 * approximations of the same degrees as the genuine ones, rounded to five bytes at every step.
 * The coefficients are minimax fits, from the Remez algorithm, highest power first; those for
 * EXP and ATN were then nudged until their rounding matched results measured on the genuine ROMs.
 */

import { exponentOf, MAX_REAL, powerOfTwo, roundReal } from "../../basic/real.ts";
import { add, divide, multiply, roundHalfAway } from "./arithmetic.ts";
import { fail, IMPROPER_ARGUMENT } from "./errors.ts";

/** log2((1 + x) / (1 - x)) over x, in x squared. */
const LOG = [0.43425594375, 0.576584541333, 0.96180075921, 2.88539007275].map(roundReal);
/** sin(x * PI / 2) over x, in x squared. */
const SINE = [
  -3.42879110467e-6,
  1.60247029732e-4,
  -4.68165101709e-3,
  0.0796926012601,
  -0.645964095264,
  1.57079632676,
].map(roundReal);
/** atan(x) over x, in x squared. */
const ARCTANGENT = [
  1.0911317363e-3,
  -7.19948432197e-3,
  0.0222745569044,
  -0.0443577172118,
  0.0671612201259,
  -0.0879877778643,
  0.110545025847,
  -0.142791598279,
  0.199996046547,
  -0.333333239309,
  0.999999999534,
].map(roundReal);
/** Two to the power of x is (even + odd) / (even - odd). */
const EXP_EVEN = [6.8625699501e-5, 0.025736674746, 0.5].map(roundReal);
const EXP_ODD = [1.9816383806e-3, 0.17328679514].map(roundReal);

export const PI: number = roundReal(Math.PI);
const TINY = powerOfTwo(-16);
const TOO_BIG = 2 * MAX_REAL;
/** Whole powers below this are found by multiplying. */
const MAX_MULTIPLIED_POWER = 39;

function polynomial(coefficients: number[], x: number): number {
  let sum = coefficients[0];
  for (let i = 1; i < coefficients.length; i++) sum = add(multiply(sum, x), coefficients[i]);
  return sum;
}

function oddPolynomial(coefficients: number[], x: number): number {
  return multiply(polynomial(coefficients, multiply(x, x)), x);
}

/** Of a positive number. `scale` is the logarithm of 2 in the base that is wanted. */
export function log(x: number, scale = Math.LN2): number {
  const exponent = exponentOf(x * Math.SQRT1_2);
  const near1 = x * powerOfTwo(-exponent);
  const fraction = oddPolynomial(LOG, divide(add(near1, -1), add(near1, 1)));
  return multiply(add(fraction, exponent), roundReal(scale));
}

export function exp(x: number): number {
  if (Math.abs(x) > 89) return x < 0 ? 0 : TOO_BIG;
  if (Math.abs(x) < powerOfTwo(-31)) return 1;
  const power = multiply(x, roundReal(Math.LOG2E));
  const whole = roundHalfAway(power);
  const fraction = power - whole;
  const odd = oddPolynomial(EXP_ODD, fraction);
  const even = polynomial(EXP_EVEN, multiply(fraction, fraction));
  return multiply(add(divide(odd, add(even, -odd)), 0.5), powerOfTwo(whole + 1));
}

export function isMultipliedPower(y: number): boolean {
  return Number.isInteger(y) && Math.abs(y) < MAX_MULTIPLIED_POWER;
}

/** The caller deals with zero to a negative power. */
export function power(x: number, y: number): number {
  if (y === 0 || x === 0) return y === 0 ? 1 : 0;
  const sign = x > 0 || y % 2 === 0 ? 1 : Number.isInteger(y) ? -1 : fail(IMPROPER_ARGUMENT);
  const base = Math.abs(x);
  if (!isMultipliedPower(y)) {
    const size = exp(multiply(log(base), y));
    return size > MAX_REAL ? size : sign * size + 0;
  }
  let result = base;
  for (let bit = 30 - Math.clz32(Math.abs(y)); bit >= 0; bit--) {
    result = multiply(result, result);
    if (Math.abs(y) >> bit & 1) result = multiply(result, base);
    if (result > MAX_REAL) return y < 0 ? 0 : sign * TOO_BIG;
  }
  return y > 0 ? sign * result : result ? divide(sign, result) : sign * TOO_BIG;
}

function sineOfHalfTurns(halfTurns: number): number {
  const whole = roundHalfAway(halfTurns);
  if (Math.abs(whole) > 0xffff) fail(IMPROPER_ARGUMENT);
  const fraction = whole % 2 === 0 ? halfTurns - whole : whole - halfTurns;
  return Math.abs(fraction) < powerOfTwo(-24) ? 0 : oddPolynomial(SINE, 2 * fraction);
}

function toHalfTurns(angle: number, inDegrees: boolean): number {
  return multiply(angle, roundReal(1 / (inDegrees ? 180 : Math.PI)));
}

function isTinyAngle(angle: number, inDegrees: boolean): boolean {
  return Math.abs(angle) < (inDegrees ? 64 * TINY : TINY);
}

export function sin(angle: number, inDegrees: boolean): number {
  if (!isTinyAngle(angle, inDegrees)) return sineOfHalfTurns(toHalfTurns(angle, inDegrees));
  return inDegrees ? multiply(angle, roundReal(Math.PI / 180)) : angle;
}

export function cos(angle: number, inDegrees: boolean): number {
  if (isTinyAngle(angle, inDegrees)) return 1;
  return sineOfHalfTurns(add(toHalfTurns(Math.abs(angle), inDegrees), 0.5));
}

export function atan(x: number, inDegrees: boolean): number {
  const size = Math.abs(x);
  let angle = size;
  if (size >= 1) angle = add(PI / 2, -oddPolynomial(ARCTANGENT, divide(1, size)));
  else if (size >= TINY) angle = oddPolynomial(ARCTANGENT, size);
  return multiply(Math.sign(x) * angle, inDegrees ? roundReal(180 / Math.PI) : 1);
}
