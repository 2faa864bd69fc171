/**
 * How long the genuine BASIC takes over each piece of work, in microseconds, interrupts included.
 * The figures are fitted to timings of the 6128's ROMs.
 */

import { exponentOf, mantissaWord } from "../../basic/real.ts";
import { byToken } from "./tokens.ts";

export const STATEMENT = 55;
export const LINE = 38;
export const SPACE = 5;
export const EVENT = 900;
export const ERROR = 3520;

export const SKIP_TOKEN = 57;
export const SKIP_BYTE = 11;
export const SKIP_STATEMENT = 113;
export const SKIP_CHOICE = 96;
export const SEEK_LINE = 79;
export const VISIT_TOKEN = 100;
export const COPY_BYTE = 9;

export const EXPRESSION = 73;
export const PARAMETER = 5;
export const BRACKETS = 170;
export const INTEGER_CONSTANT = 242;
export const REAL_CONSTANT = 300;
export const STRING_CONSTANT = 454;
export const STRING_CONSTANT_BYTE = 19;

export const ASSIGNMENT = 8;
export const VARIABLE = 121;
export const NAME_BYTE = 9;
/** By type. */
export const FETCH = [0, 0, 240, 285, 0, 315];
export const ELEMENT = 5;
export const SUBSCRIPT = 254;
export const SEARCH_VARIABLES = 242;
export const COMPARE_NAME = 29;
export const NEW_VARIABLE = 362;
export const USER_FUNCTION = 575;
export const PASS_ARGUMENT = 625;
export const ARGUMENT = 625;

export const ADDRESS_OF = 594;
export const NEGATE = 268;
export const LOGIC = 266;
export const ADD_INTEGERS = 243;
export const MULTIPLY_INTEGERS = 356;
export const COMPARE_INTEGERS = 264;
export const COMPARE_REALS = 267;
export const COMPARE_STRINGS = 70;
export const DROP_FRACTION = 92;
export const ROUND_TO_PLACES = 2500;
export const NEXT_INTEGER = 285;
export const NEXT_REAL = 520;

export const JOIN = 311;
export const STORE_STRING = 5;
export const CHANGE_CASE = 42;
export const SEARCH_CHARACTER = 51;
export const BASED_DIGIT = 39;
export const COLLECT = 2600;
export const COLLECT_DESCRIPTOR = 68;
export const COLLECT_STRING = 87;

export const STREAM = 613;
export const PRINT_SPACING = 775;
export const TEMPLATE_CHARACTER = 90;
export const PRINT_ITEM = 825;
export const PRINT_SEPARATOR = 52;
export const NUMBER_FIELD = 5;
export const READ_ITEM = 169;
export const READ_CHARACTER = 24;
export const LIST_CHARACTER = 700;
export const TOKENISE_CHARACTER = 400;

/** Reals are shifted into place a bit at a time. */
export function toReal(x: number): number {
  return 220 + 8 * (Math.clz32(Math.abs(x)) & 7);
}

export function toInteger(x: number): number {
  return x === 0 ? 120 : 227 + 18 * (-exponentOf(x) & 7);
}

export function add(a: number, b: number): number {
  return a === 0 || b === 0 ? 250 : 407 + 18 * (Math.abs(exponentOf(a) - exponentOf(b)) & 7);
}

/** Bytes of zero in the multiplier are skipped. */
export function multiply(a: number, b: number): number {
  if (a === 0 || b === 0) return 217;
  const mantissa = mantissaWord(a);
  const bytes = (mantissa & 0xff ? 1 : 0) + (mantissa & 0xff00 ? 1 : 0) +
    (mantissa & 0xff0000 ? 1 : 0);
  return 568 + 325 * bytes;
}

export function divide(a: number, b: number): number {
  return a === 0 || b === 0 ? 233 : 1550;
}

export function divideIntegers(a: number, b: number): number {
  return 380 + 25 * Math.max(0, Math.clz32(Math.abs(b)) - Math.clz32(Math.abs(a)));
}

export function power(a: number, b: number, isMultiplied: boolean): number {
  if (a === 0 || b === 0) return 600;
  if (!isMultiplied) return 26500;
  const squarings = 31 - Math.clz32(Math.abs(b));
  const extraFactors = Math.abs(b).toString(2).replaceAll("0", "").length - 1;
  return 986 + (squarings + extraFactors) * multiply(a, a) + (b < 0 ? 1750 : 0);
}

export function parseNumber(characters: number, base: number, isInteger: boolean): number {
  return base !== 10 ? 86 + 158 * characters : (isInteger ? 533 : 2000) + 150 * characters;
}

export function formatNumber(x: number, isInteger: boolean): number {
  return isInteger || x === 0 ? 582 + 40 * (32 - Math.clz32(Math.abs(x))) : 5300;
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
  AFTER=458 BORDER=337 CALL=243 CLG=516 CLS=834 CURSOR=625 DATA=121 DEF=204 DEFINT=224 DEG=129 DI=184 DIM=100 DRAW=611 DRAWR=604 EI=184 ELSE=5 ENT=395 ENV=443 ERASE=500 EVERY=393 FILL=3960 FOR=952 GOSUB=51 GOTO=103 GRAPHICS=442 IF=22 INK=366 KEY=388 LET=5 LOCATE=586 MASK=164 MID$=248 MOVE=248 MOVER=237 NEXT=62 ON=104 ON_SQ=500 ORIGIN=149 OUT=5 PAPER=780 PEN=857 PLOT=377 PLOTR=310 POKE=5 PRINT=405 RAD=129 RANDOMIZE=93 READ=239 RELEASE=225 REM=65 '=73 RESTORE=86 RESUME=1110 RETURN=334 SOUND=318 SPEED=177 SYMBOL=356 TAG=532 TAGOFF=528 WEND=76 WHILE=241 WINDOW=771 WRITE=221 ZONE=25
`);

export const FUNCTIONS: (number | undefined)[] = byKeyword(`
  ABS=297 ASC=258 ATN=21400 BIN$=791 CHR$=677 CINT=187 COPYCHR$=1220 COS=14100 CREAL=154 DEC$=705 ERL=538 ERR=302 EXP=12800 FIX=211 FRE=388 HEX$=804 HIMEM=438 INKEY=508 INKEY$=683 INP=306 INSTR=254 INT=237 JOY=397 LEFT$=536 LEN=250 LOG=12100 LOG10=11900 LOWER$=594 MAX=82 MID$=619 MIN=175 PEEK=293 PI=438 POS=1170 REMAIN=447 RIGHT$=615 RND=1480 ROUND=566 SGN=317 SIN=13400 SPACE$=714 SQ=424 SQR=25300 STR$=304 STRING$=711 TAN=29100 TEST=711 TESTR=653 TIME=788 UNT=223 UPPER$=617 VAL=223 VPOS=1110 XPOS=402 YPOS=402
`);

/** The functions whose results are reals even when they are whole. */
export const GIVES_REAL: (number | undefined)[] = byKeyword(
  "ATN=1 COS=1 CREAL=1 ERL=1 EXP=1 FRE=1 HIMEM=1 LOG=1 LOG10=1 RND=1 SIN=1 SQR=1 TAN=1 TIME=1",
);
