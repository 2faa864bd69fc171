/** How Locomotive BASIC stores a program. */

export const PROGRAM_START = 0x170;
/** A stored line starts with its length and its number, a word each. */
export const LINE_HEADER_BYTES = 4;
export const MAX_LINE_CHARACTERS = 255;

export const END_OF_LINE = 0x00;
export const COLON = 0x01;
/** Variables are 2, 3 and 4 for the suffixes % $ and !, or this without a suffix. */
export const PLAIN_VARIABLE = 0x0d;
export const TYPE_SUFFIXES = "%$!";
/** The constants 0 to 9 follow on from this. */
export const ZERO = 0x0e;
export const BYTE = 0x19;
export const WORD = 0x1a;
export const BINARY = 0x1b;
export const HEX = 0x1c;
/** A line number that has been replaced, while running, by the address before that line. */
export const LINE_POINTER = 0x1d;
export const LINE_NUMBER = 0x1e;
export const REAL_CONSTANT = 0x1f;
export const SPACE = 0x20;
export const QUOTE = 0x22;
export const HASH = 0x23;
export const OPEN = 0x28;
export const CLOSE = 0x29;
export const COMMA = 0x2c;
export const SEMICOLON = 0x3b;
export const AT = 0x40;
export const OPEN_SQUARE = 0x5b;
export const CLOSE_SQUARE = 0x5d;
export const BAR = 0x7c;
export const FUNCTION_PREFIX = 0xff;

/** Each keyword at its token. Functions are those below &80, and are stored after a prefix. */
export const KEYWORDS: readonly string[] = Object.entries({
  0x00: "ABS ASC ATN CHR$ CINT COS CREAL EXP FIX FRE INKEY INP INT JOY LEN LOG " +
    "LOG10 LOWER$ PEEK REMAIN SGN SIN SPACE$ SQ SQR STR$ TAN UNT UPPER$ VAL",
  0x40: "EOF ERR HIMEM INKEY$ PI RND TIME XPOS YPOS DERR",
  0x71: "BIN$ DEC$ HEX$ INSTR LEFT$ MAX MIN POS RIGHT$ ROUND STRING$ TEST TESTR COPYCHR$ VPOS",
  0x80: "AFTER AUTO BORDER CALL CAT CHAIN CLEAR CLG CLOSEIN CLOSEOUT CLS CONT DATA DEF DEFINT " +
    "DEFREAL DEFSTR DEG DELETE DIM DRAW DRAWR EDIT ELSE END ENT ENV ERASE ERROR EVERY FOR GOSUB",
  0xa0: "GOTO IF INK INPUT KEY LET LINE LIST LOAD LOCATE MEMORY MERGE MID$ MODE MOVE MOVER NEXT " +
    "NEW ON ON_BREAK ON_ERROR_GOTO_0 ON_SQ OPENIN OPENOUT ORIGIN OUT PAPER PEN PLOT PLOTR POKE PRINT",
  0xc0: "' RAD RANDOMIZE READ RELEASE REM RENUM RESTORE RESUME RETURN RUN SAVE SOUND SPEED STOP " +
    "SYMBOL TAG TAGOFF TROFF TRON WAIT WEND WHILE WIDTH WINDOW WRITE ZONE DI EI FILL GRAPHICS MASK",
  0xe0: "FRAME CURSOR",
  0xe3: "ERL FN SPC STEP SWAP",
  0xea: "TAB THEN TO USING > = >= < <> <= + - * / ^ \\ AND MOD OR XOR NOT",
}).reduce((keywords: string[], [first, words]) => {
  words.split(" ").forEach((word, i) => keywords[+first + i] = word.replaceAll("_", " "));
  return keywords;
}, []);

export function tokenOf(keyword: string): number {
  return KEYWORDS.indexOf(keyword);
}

/** Rearranges things that are named by keyword so that they can be found by token. */
export function byToken<T>(named: Record<string, T>): (T | undefined)[] {
  return Array.from({ length: 256 }, (_, token) => named[KEYWORDS[token]]);
}

export const APOSTROPHE: number = tokenOf("'");
export const DATA: number = tokenOf("DATA");
export const ELSE: number = tokenOf("ELSE");
export const EQUALS: number = tokenOf("=");
export const FN: number = tokenOf("FN");
export const GOSUB: number = tokenOf("GOSUB");
export const GOTO: number = tokenOf("GOTO");
export const INPUT: number = tokenOf("INPUT");
export const MINUS: number = tokenOf("-");
export const NEXT: number = tokenOf("NEXT");
export const REM: number = tokenOf("REM");
export const THEN: number = tokenOf("THEN");

export function isVariable(token: number): boolean {
  return token > COLON && token < ZERO;
}

/** The index after a name, whose last character has its top bit set. */
export function afterName(bytes: Uint8Array, at: number): number {
  const limit = at + MAX_LINE_CHARACTERS;
  while (bytes[at++] < 0x80 && at < limit);
  return at;
}

/** The index of the quote or the end of line that closes the text starting at `at`. */
export function endOfText(bytes: Uint8Array, at: number, closer = QUOTE): number {
  while (bytes[at] > END_OF_LINE && bytes[at] !== closer) at++;
  return at;
}

/** The index after the token at `at` and all that belongs to it. */
export function afterToken(bytes: Uint8Array, at: number): number {
  const token = bytes[at];
  if (isVariable(token)) return afterName(bytes, at + 3);
  if (token === BAR) return afterName(bytes, at + 2);
  if (token === BYTE || token === FUNCTION_PREFIX) return at + 2;
  if (token >= WORD && token < REAL_CONSTANT) return at + 3;
  if (token === REAL_CONSTANT) return at + 6;
  if (token === REM || token === APOSTROPHE) return endOfText(bytes, at, END_OF_LINE);
  if (token !== QUOTE) return at + 1;
  const end = endOfText(bytes, at + 1);
  return bytes[end] === QUOTE ? end + 1 : end;
}
