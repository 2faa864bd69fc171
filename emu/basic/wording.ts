/** Recognises BASIC from its keywords alone, so that no machine's code has to be loaded. */

const words = (list: string): string => list.trim().split(/\s+/).join("|").replaceAll("_", " ?");

export const CPC_COMMANDS = words(
  `AFTER CAT CHAIN CLG CLOSEIN CLOSEOUT CURSOR DEFINT DEFREAL DEFSTR DEG DI
  DRAWR EI ENT ENV EVERY FRAME GRAPHICS LINE_INPUT LOCATE MASK MEMORY MOVER OPENIN OPENOUT ORIGIN
  PLOTR RAD RELEASE RESUME SPEED SYMBOL TAG TAGOFF TROFF TRON WEND WHILE WIDTH ZONE`,
);
export const SAM_COMMANDS = words(
  `BEEP BLITZ BLOCKS BOOM BRIGHT CIRCLE CSIZE DEF_KEYCODE DEF_PROC DEFAULT
  DEVICE DISPLAY DO DPOKE END_IF END_PROC EXIT_IF FATPIX FLASH GET GRAB INVERSE KEYIN LABEL LOCAL
  LOOP OVER PALETTE PAUSE POP POW PUT RECORD ROLL SCREEN SCROLL ZAP ZOOM`,
);
const SHARED_COMMANDS = words(`BORDER CALL CLEAR CLOSE CLS DATA DEF DIM DRAW ELSE END ERASE FILL FOR
  GO_SUB GO_TO IF INK INPUT KEY LET LIST LOAD MERGE MODE MOVE NEW NEXT ON OPEN OUT PAPER PEN PLOT
  POKE PRINT RANDOMIZE READ REM RESTORE RETURN RUN SAVE SOUND STOP WAIT WINDOW`);

/** A command of two words is listed twice: joined up, and by its first word. */
const COMMANDS = [SHARED_COMMANDS, CPC_COMMANDS, SAM_COMMANDS].join("|").split("|")
  .flatMap((command) => [command.replace(" ?", ""), command.split(" ")[0]]);

export const ASSIGNED = String.raw`[\w.]*[$%!]? *(?:\([^=:]{0,80}\))? *=`;
/**
 * A pattern for a statement that starts with one of these commands. An assignment does not count,
 * since one machine's command is an ordinary variable name on the other.
 */
export const command = (names: string): string =>
  String.raw`^(?:${names})(?![a-z_.$%!]|${ASSIGNED})`;
export const anyOf = (...patterns: string[]): RegExp => new RegExp(patterns.join("|"), "i");

const STATEMENT_START = anyOf(
  `^(?:${CPC_COMMANDS}|${SAM_COMMANDS}|${SHARED_COMMANDS})(?![a-z_])`,
  `^(?:[?']|\\|[a-z]|[a-z]${ASSIGNED})`,
);

/** A row with a line number, then something that starts like a statement in either BASIC. */
export function isBasicLine(row: string): boolean {
  const [number] = row.match(/^\s*\d+\s*/) ?? [];
  return number !== undefined && STATEMENT_START.test(startOf(row.slice(number.length)));
}

/** Counts a listing's statements that match `sign`. Returns undefined for any other text. */
export function countMatchingStatements(rows: readonly string[], sign: RegExp): number | undefined {
  const filled = rows.map((row) => row.trim()).filter(Boolean);
  const numbered = filled.filter((row) => /^\d/.test(row));
  // If every row has a number, a row with a mistyped command still counts as a line of BASIC.
  const isAllNumbered = filled.every((row) => /^\d+ /.test(row));
  const isLine = (row: string): boolean => isBasicLine(row) || isAllNumbered && !!typoIn(row);
  const lines = numbered.filter(isLine).length;
  // Enough of the text must be BASIC, since a readme may quote a line or two, or number its steps.
  const body = filled.slice(filled.findIndex(isLine));
  const bodyLines = body.filter((row) => /^\d/.test(row));
  const isListing = lines > 0 && 3 * lines >= bodyLines.length &&
    2 * bodyLines.length >= body.length && 10 * bodyLines.length >= filled.length;
  if (!isListing) return undefined;
  return bodyLines.flatMap(statementsOf).filter((statement) => sign.test(statement)).length;
}

/**
 * Cuts a row or a statement down to enough to recognise it, which bounds the patterns' running
 * time.
 */
export function startOf(text: string): string {
  return text.trim().slice(0, 120);
}

export function statementsOf(row: string): string[] {
  const code = row.replace(/^\s*\d+/, "").replace(/"[^"]*"?/g, '""').replace(/\bREM\b.*/is, "");
  // On the CPC an apostrophe starts a remark; in a SAM's PRINT it starts a new row.
  return code.replace(/'.*/s, "'").split(/:|\bTHEN\b|\bELSE\b/i)
    .map(startOf);
}

/**
 * Commands that are too rare to identify a BASIC, listed so that they are not reported as typos.
 */
const RARE_COMMANDS = "LPRINT LLIST DIR BOOT COPY EDIT AUTO RENUM WRITE KEYIN REF SORT DUMP"
  .split(" ");
const KNOWN = [...COMMANDS, ...RARE_COMMANDS];
/** Matches the first word of a statement, unless the statement assigns to that word. */
const FIRST_WORD = /^([a-z]{3,})(?![\w.$%!]|\s*(?:\(.*\))?\s*=)/i;

export interface Typo {
  word: string;
  meant: string;
}

/**
 * Finds a word that is one typing error away from a command. On the SAM any word may call a
 * procedure, so those that `listing` defines are not typos.
 */
export function typoIn(row: string, listing = ""): Typo | undefined {
  for (const statement of statementsOf(row)) {
    const word = statement.match(FIRST_WORD)?.[1].toUpperCase();
    if (!word || KNOWN.includes(word)) continue;
    const meant = COMMANDS.find((command) => command.length > 2 && isOneTypoFrom(word, command));
    if (meant && !new RegExp(`DEF *PROC +${word}\\b`, "i").test(listing)) return { word, meant };
  }
}

/** Whether `word` is `command` with one letter missing, added or changed, or two swapped. */
function isOneTypoFrom(word: string, command: string): boolean {
  const at = [...word].findIndex((letter, index) => letter !== command[index]);
  if (at < 0) return command.length === word.length + 1;
  const [typed, meant] = [word.slice(at), command.slice(at)];
  return typed === meant.slice(1) || typed.slice(1) === meant ||
    typed.slice(1) === meant.slice(1) || typed[1] + typed[0] + typed.slice(2) === meant;
}
