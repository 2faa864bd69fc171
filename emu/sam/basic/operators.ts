import { add, divide, isSmall, multiply } from "../firmware/calculator.ts";
import { Code, fail, toWord } from "../firmware/reports.ts";
import * as COST from "./costs.ts";
import type { Basic } from "./interpreter.ts";
import type { View } from "./line.ts";
import { power } from "./maths.ts";
import { freeBytes } from "./variables.ts";

export const FUNCTION_PRIORITY = 15;
export const NEGATE_PRIORITY = 9;
export const NOT_PRIORITY = 4;

export const PIECE_LENGTH = 128;

type Operate = (a: number, b: number, basic: Basic) => number;

export interface Operator {
  priority: number;
  numbers: Operate;
  /** A comparison takes strings too: it is then given their order, and 0. */
  compares?: boolean;
}

/** The ROM multiplies or divides by one of these just by changing the exponent. */
function isPowerOfTwo(x: number): boolean {
  return isSmall(x) && (x & x - 1) === 0;
}

function timedAdd(a: number, b: number, basic: Basic): number {
  if (isSmall(a) && isSmall(b)) return a + b;
  basic.charge(COST.ADD_REALS);
  return add(a, b);
}

function timedMultiply(a: number, b: number, basic: Basic): number {
  if (!(isSmall(a) && isSmall(b) && isSmall(a * b)) && !isPowerOfTwo(b)) {
    basic.charge(COST.MULTIPLY_REALS);
  }
  return multiply(a, b);
}

function timedDivide(a: number, b: number, basic: Basic): number {
  if (!isPowerOfTwo(b)) basic.charge(COST.DIVIDE);
  return divide(a, b);
}

function wholeQuotient(a: number, b: number, basic: Basic): number {
  return Math.floor(timedDivide(a, b, basic));
}

/** Numbers are compared by subtracting them. */
function comparison(test: (difference: number) => boolean): Operator {
  const numbers: Operate = (a, b, basic) => {
    const result = +test(timedAdd(a, -b, basic));
    basic.board.cpu.path?.decide(result);
    return result;
  };
  return { priority: 5, compares: true, numbers };
}

export const OPERATORS: Record<string, Operator | undefined> = {
  "^": { priority: 15, numbers: (a, b, basic) => power(basic, a, b) },
  MOD: { priority: 14, numbers: (a, b, basic) => add(a, -multiply(b, wholeQuotient(a, b, basic))) },
  DIV: { priority: 14, numbers: wholeQuotient },
  "*": { priority: 8, numbers: timedMultiply },
  "/": { priority: 8, numbers: timedDivide },
  "+": { priority: 6, numbers: timedAdd },
  "-": { priority: 6, numbers: (a, b, basic) => timedAdd(a, 0 - b, basic) },
  "=": comparison((difference) => difference === 0),
  "<>": comparison((difference) => difference !== 0),
  "<": comparison((difference) => difference < 0),
  ">": comparison((difference) => difference > 0),
  "<=": comparison((difference) => difference <= 0),
  ">=": comparison((difference) => difference >= 0),
  AND: { priority: 3, numbers: (a, b) => b ? a : 0 },
  BAND: { priority: 3, numbers: (a, b) => toWord(a) & toWord(b) },
  OR: { priority: 2, numbers: (a, b) => b ? 1 : a },
  BOR: { priority: 2, numbers: (a, b) => toWord(a) | toWord(b) },
};

export function concatenate(basic: Basic, a: string, b: string): string {
  const length = a.length + b.length;
  if (length > 0xffff) fail(Code.StringTooLong);
  if (length > freeBytes(basic)) fail(Code.OutOfMemory);
  basic.charge(COST.JOIN + length * COST.MOVE_BYTE);
  basic.workspaceBytes += length;
  return a + b;
}

/** Long strings are taken a piece at a time, since they mostly differ early. */
export function compareStrings(basic: Basic, a: View, b: View): number {
  for (let at = 0;; at += PIECE_LENGTH) {
    const [left, right] = [a.slice(at, at + PIECE_LENGTH), b.slice(at, at + PIECE_LENGTH)];
    if (left !== right) return left < right ? -1 : 1;
    if (!left) return 0;
    basic.charge(COST.COMPARE_BYTE * left.length);
  }
}
