/**
 * The microseconds that ROM 3.0 spends on each keyword and sign, whatever its operands are.
 * Time that depends on the values is charged where the work is done.
 */
// deno-fmt-ignore
const MICROSECONDS: Record<string, number> = {
  "#": 710, "*": 240, "+": 99, "-": 140, "/": 240, "<": 370, "<=": 440, "<>": 510, "=": 100,
  ">": 420, ">=": 420, ABS: 370, ACS: 41000, AND: 110, ASN: 40000, ATN: 30000, BAND: 190,
  BEEP: 13000, BIN$: 930, BLITZ: 260, BLOCKS: 110, BOR: 190, BORDER: 150, BUTTON: 470,
  CALL: 3600, CHR$: 840, CIRCLE: 770, CLS: 1200, CODE: 380, COS: 12000, CSIZE: 220, DIM: 7000,
  DISPLAY: 270, DIV: 890, DO: 98, DPEEK: 2800, DPOKE: 2200, DRAW: 800, EXP: 11000, FILL: 80,
  FN: 430, FOR: 1400, FREE: 1300, "GO SUB": 260, GRAB: 650, HEX$: 3000, IF: 110, IN: 440,
  INSTR: 740, INT: 350, ITEM: 370, LEN: 290, LENGTH: 280, LN: 31000, LPRINT: 980, MEM$: 3400,
  MOD: 1800, MODE: 4000, NOT: 420, "ON ERROR": 170, OR: 110, OUT: 64, PALETTE: 310, PEEK: 2700,
  PI: 440, PLOT: 760, POINT: 940, POKE: 2600, PRINT: 980, PUT: 730, RAMTOP: 1600,
  RANDOMIZE: 130, RND: 570, ROLL: 770, SCREEN: 1500, SCROLL: 840, SGN: 420, SIN: 12000, SOUND: 160,
  SQR: 8500, STR$: 550, STRING$: 1600, SVAR: 650, TAB: 83, TAN: 25000, TRUNC$: 750, UDG: 550,
  USR: 3900, USR$: 3900, VAL: 3200, VAL$: 1800, XMOUSE: 290, YMOUSE: 290, ZAP: 1000, "^": 870,
};

export const STATEMENT_US = 190;
export const EXPRESSION_US = 190;
export const OPERATOR_US = 250;

export function costOf(token: string): number {
  return MICROSECONDS[token] ?? 30;
}

/** Tokenising and checking typed text. Each word is looked up, and each decimal needs a division. */
export function readingTime(text: string): number {
  const count = (pattern: RegExp): number => text.match(pattern)?.join("").length ?? 0;
  return 650 * text.length + 4500 * count(/\b[a-z]/gi) + 1450 * count(/\.\d+/g);
}
