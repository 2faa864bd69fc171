/**
 * How long the genuine BASIC takes over each piece of work, in microseconds, interrupts included.
 * The figures are fitted to timings of the 6128's ROMs.
 */

import { exponentOf, mantissaWord } from "../../basic/real.ts";
import { byToken } from "./tokens.ts";

export const STATEMENT = 85;
export const LINE = 25;
export const SPACE = 10;
export const EVENT = 900;
export const ERROR = 500;

export const SKIP_TOKEN = 45;
export const SKIP_BYTE = 10;
export const SKIP_CHOICE = 70;
export const SEEK_LINE = 55;
export const VISIT_TOKEN = 80;
export const COPY_BYTE = 6.45;

export const EXPRESSION = 75;
export const PARAMETER = 70;
export const BRACKETS = 120;
export const INTEGER_CONSTANT = 80;
export const REAL_CONSTANT = 150;
export const STRING_CONSTANT = 220;
export const STRING_CONSTANT_BYTE = 15;

export const ASSIGNMENT = 200;
export const VARIABLE = 90;
export const NAME_BYTE = 9;
/** By type. */
export const FETCH = [0, 0, 70, 30, 0, 90];
export const ELEMENT = 250;
export const SUBSCRIPT = 200;
export const SEARCH_VARIABLES = 400;
export const COMPARE_NAME = 60;
export const NEW_VARIABLE = 700;
export const USER_FUNCTION = 500;
export const PASS_ARGUMENT = 600;
export const ARGUMENT = 600;

export const NEGATE = 170;
export const LOGIC = 330;
export const ADD_INTEGERS = 300;
export const MULTIPLY_INTEGERS = 420;
export const COMPARE_INTEGERS = 340;
export const COMPARE_REALS = 460;
export const COMPARE_STRINGS = 350;
export const DROP_FRACTION = 200;
export const ROUND_TO_PLACES = 3000;
export const NEXT_INTEGER = 310;
export const NEXT_REAL = 300;

export const JOIN = 550;
export const STORE_STRING = 250;
export const CHANGE_CASE = 30;
export const SEARCH_CHARACTER = 50;
export const BASED_DIGIT = 70;
export const COLLECT_DESCRIPTOR = 60;
export const COLLECT_STRING = 200;

export const PRINT_ITEM = 700;
export const PRINT_SEPARATOR = 130;
export const NUMBER_FIELD = 400;
export const READ_ITEM = 300;
export const READ_CHARACTER = 20;
export const LIST_CHARACTER = 700;
export const TOKENISE_CHARACTER = 400;

/** Reals are shifted into place a bit at a time. */
export function toReal(x: number): number {
  return 170 + 9 * (Math.clz32(Math.abs(x)) & 7);
}

export function toInteger(x: number): number {
  return x === 0 ? 120 : 250 + 14 * (-exponentOf(x) & 7);
}

export function add(a: number, b: number): number {
  return a === 0 || b === 0 ? 480 : 620 + 14 * (Math.abs(exponentOf(a) - exponentOf(b)) & 7);
}

/** Bytes of zero in the multiplier are skipped. */
export function multiply(a: number, b: number): number {
  if (a === 0 || b === 0) return 450;
  const mantissa = mantissaWord(a);
  const bytes = (mantissa & 0xff ? 1 : 0) + (mantissa & 0xff00 ? 1 : 0) +
    (mantissa & 0xff0000 ? 1 : 0);
  return 850 + 270 * bytes;
}

export function divide(a: number, b: number): number {
  return a === 0 || b === 0 ? 520 : 2100;
}

export function divideIntegers(a: number, b: number): number {
  return 480 + 35 * Math.max(0, Math.clz32(Math.abs(b)) - Math.clz32(Math.abs(a)));
}

export function power(a: number, b: number, isMultiplied: boolean): number {
  if (a === 0 || b === 0) return 600;
  return isMultiplied ? 1300 + 1200 * (31 - Math.clz32(Math.abs(b))) : 26_000;
}

export function parseNumber(characters: number, base: number, isInteger: boolean): number {
  return (base !== 10 ? 200 : isInteger ? 500 : 2600) + 170 * characters;
}

export function formatNumber(x: number, isInteger: boolean): number {
  return isInteger || x === 0 ? 500 + 45 * (32 - Math.clz32(Math.abs(x))) : 6000;
}

/** Reads `KEYWORD=cost` pairs. */
function byKeyword(pairs: string): (number | undefined)[] {
  const entries = [...pairs.matchAll(/(\S+)=(\d+)/g)];
  return byToken(
    Object.fromEntries(entries.map(([, name, us]) => [name.replaceAll("_", " "), +us])),
  );
}

/** Each keyword's own work, apart from its parameters and what the firmware does for it. */
export const STATEMENTS: (number | undefined)[] = byKeyword(`
  GOTO=80 GOSUB=200 RETURN=130 FOR=1000 NEXT=40 IF=170 PRINT=400 LOCATE=500
`);

export const FUNCTIONS: (number | undefined)[] = byKeyword(`
  SIN=14000 COS=14000 RND=1400
`);

/** The functions whose results are reals even when they are whole. */
export const GIVES_REAL: (number | undefined)[] = byKeyword(
  "ATN=1 COS=1 CREAL=1 ERL=1 EXP=1 FRE=1 HIMEM=1 LOG=1 LOG10=1 RND=1 SIN=1 SQR=1 TAN=1 TIME=1",
);
