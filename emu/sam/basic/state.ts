/** What BASIC is in the middle of. The program and its variables are in RAM. */

import {
  fields,
  flag,
  list,
  nullable,
  oneOf,
  real,
  record,
  type StateOf,
  STOP_KIND,
  text,
  union,
  whole,
} from "../../state.ts";

/** Stands for the line that was typed without a number, in place of an offset into RAM. */
export const DIRECT_LINE = 0;

/** A statement, counted from 1, in the line that starts at an offset in RAM. */
const PLACE = fields({ line: whole, statement: whole });
export type Place = StateOf<typeof PLACE>;

/** What runs next: the part of a statement that starts `offset` bytes into its text. */
export const POSITION = fields({ ...PLACE.entries, offset: whole });
export type Position = StateOf<typeof POSITION>;

/** A variable's name, in lower case and without `$` or brackets. */
const NAME = fields({ name: text, kind: oneOf(["number", "array", "string"]) });
export type Name = StateOf<typeof NAME>;

/** What END PROC must undo for a parameter or a LOCAL. Numeric variables go by NVARS offsets. */
const LOCAL = union([
  // A number that was hidden.
  fields({ reveal: whole }),
  // A number that was made, whose last value goes to the caller's if `copyTo` is not 0.
  fields({ release: whole, copyTo: whole }),
  // A string or array to delete, or to give back its `callerName`.
  fields({ ...NAME.entries, callerName: text, hidOne: flag }),
]);
export type Local = StateOf<typeof LOCAL>;

/** An entry on the BASIC stack. `depth` is the bytes that the ROM's stack would hold by now. */
const FRAME = fields({
  ...PLACE.entries,
  kind: oneOf(["DO", "GO SUB", "PROC"]),
  locals: list(LOCAL),
  depth: whole,
});
export type Frame = StateOf<typeof FRAME>;

const EDITOR = fields({
  /** What Enter will make of the text. */
  purpose: oneOf(["command", "number", "string", "line"]),
  text: text,
  cursor: whole,
  /** Where the text starts; the row counts from the window's top. */
  column: whole,
  row: whole,
  /** How many cells the last drawing of it took. */
  shown: whole,
  /** "report" leaves the lower screen as it is until a key is pressed. */
  display: oneOf(["report", "stale", "refused", "current"]),
});
export type Editor = StateOf<typeof EDITOR>;

export const BASIC_STATE = fields({
  /** The last line typed without a number, tokenised. */
  direct: text,
  /**
   * The statement that is running. It differs from where its steps come from only after an error:
   * the statement after ON ERROR runs as if it stood where the error was.
   */
  current: PLACE,
  /** Whether ON chose this statement, so that the rest of the line is skipped. */
  chosen: flag,
  /** Whether the next step has begun already, and is being tried again. */
  repeating: flag,
  stack: list(FRAME),
  /**
   * READ takes the first item that starts `offset` bytes or more into this line's text. Unless
   * `inList`, that must be in a DATA statement.
   */
  data: fields({ line: whole, offset: whole, inList: flag }),
  /** The ON ERROR statement, by line number. An error disarms it until RETURN or END PROC. */
  onError: nullable(fields({ number: whole, statement: whole, armed: flag })),
  /**
   * What the changeable functions have given in the current step. USR abandons a step; when the
   * machine code returns, the step runs again with these answers.
   */
  results: list(union([real, text])),
  /** What the machine code is to return. */
  awaiting: oneOf(["", "number", "string"]),
  /** Set while a line is being typed. */
  editor: nullable(EDITOR),
  /** An answer that INPUT has yet to take. */
  answer: nullable(text),
  /** Whether SAVE has asked about replacing a file. */
  confirming: flag,
  /** The rest of the string that BLITZ is drawing. */
  blitz: text,
  recordName: text,
  /** The statement after a KEYIN whose text is running. */
  afterKeyin: nullable(PLACE),
  /** AUTO's step, or 0. */
  autoStep: whole,
  /** What keys from 192 up type. Text that does not end in a colon is entered at once. */
  keyText: record(text),
  /** Its line is 0 for a command. */
  stop: nullable(fields({ kind: STOP_KIND, message: text, line: whole })),
});
export type BasicState = StateOf<typeof BASIC_STATE>;

export function idleBasicState(): BasicState {
  const functionKeys = ["LIST", "RENUM :", "PRINT :", "MODE :", "RUN", "CONTINUE", "CLS #"];
  functionKeys.push('LOAD ""', 'LOAD "" CODE', "BOOT");
  return {
    direct: "\r",
    current: { line: DIRECT_LINE, statement: 0 },
    chosen: false,
    repeating: false,
    stack: [],
    data: { line: DIRECT_LINE, offset: 0, inList: false },
    onError: null,
    results: [],
    awaiting: "",
    editor: null,
    answer: null,
    confirming: false,
    blitz: "",
    recordName: "",
    afterKeyin: null,
    autoStep: 0,
    keyText: Object.fromEntries(functionKeys.map((text, key) => [192 + key, text])),
    stop: null,
  };
}

export function newEditor(purpose: Editor["purpose"], column = 0, row = 1): Editor {
  const text = purpose === "string" ? '""' : "";
  return { purpose, text, cursor: text.length / 2, column, row, shown: 0, display: "stale" };
}
