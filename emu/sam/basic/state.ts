/** What BASIC is in the middle of. The program and its variables are in RAM. */

import type { Stop } from "../../machine.ts";

/** Stands for the line that was typed without a number, in place of an offset into RAM. */
export const DIRECT_LINE = 0;

/** A statement, counted from 1, in the line that starts at an offset in RAM. */
export type Place = { line: number; statement: number };

/** A variable's name, in lower case and without `$` or brackets. */
export type Name = { name: string; kind: "number" | "array" | "string" };

/** What END PROC must undo for a parameter or a LOCAL. Numeric variables go by NVARS offsets. */
export type Local =
  /** A number that was hidden. */
  | { reveal: number }
  /** A number that was made, whose last value goes to the caller's if `copyTo` is not 0. */
  | { release: number; copyTo: number }
  /** A string or array to delete, or to give back its `callerName`. */
  | Name & { callerName: string; hidOne: boolean };

/** An entry on the BASIC stack. `depth` is the bytes that the ROM's stack would hold by now. */
export type Frame = Place & { kind: "DO" | "GO SUB" | "PROC"; locals: Local[]; depth: number };

export type Editor = {
  /** What Enter will make of the text. */
  purpose: "command" | "number" | "string" | "line";
  text: string;
  cursor: number;
  /** Where the text starts; the row counts from the window's top. */
  column: number;
  row: number;
  /** How many cells the last drawing of it took. */
  shown: number;
  /** "report" leaves the lower screen as it is until a key is pressed. */
  display: "report" | "stale" | "refused" | "current";
};

export type BasicState = {
  /** The last line typed without a number, tokenised. */
  direct: string;
  /**
   * The statement that is running. It differs from where its steps come from only after an error:
   * the statement after ON ERROR runs as if it stood where the error was.
   */
  current: Place;
  /** Whether ON chose this statement, so that the rest of the line is skipped. */
  chosen: boolean;
  /** Whether the next step has begun already, and is being tried again. */
  repeating: boolean;
  stack: Frame[];
  /** The next DATA item. Unless `inList`, READ first looks for a DATA statement. */
  data: { line: number; item: number; inList: boolean };
  /** The ON ERROR statement, by line number. An error disarms it until RETURN or END PROC. */
  onError: { number: number; statement: number; armed: boolean } | null;
  /**
   * What the changeable functions have given in the current step. USR abandons a step; when the
   * machine code returns, the step runs again with these answers.
   */
  results: (number | string)[];
  /** What the machine code is to return. */
  awaiting: "" | "number" | "string";
  /** Set while a line is being typed. */
  editor: Editor | null;
  /** An answer that INPUT has yet to take. */
  answer: string | null;
  /** Whether SAVE has asked about replacing a file. */
  confirming: boolean;
  /** The rest of the string that BLITZ is drawing. */
  blitz: string;
  recordName: string;
  /** The statement after a KEYIN whose text is running. */
  afterKeyin: Place | null;
  /** AUTO's step, or 0. */
  autoStep: number;
  /** What keys from 192 up type. Text that does not end in a colon is entered at once. */
  keyText: { [code: string]: string };
  stop: Pick<Stop, keyof Stop> | null;
};

export function idleBasicState(): BasicState {
  const functionKeys = ["LIST", "RENUM :", "PRINT :", "MODE :", "RUN", "CONTINUE", "CLS #"];
  functionKeys.push('LOAD ""', 'LOAD "" CODE', "BOOT");
  return {
    direct: "\r",
    current: { line: DIRECT_LINE, statement: 0 },
    chosen: false,
    repeating: false,
    stack: [],
    data: { line: DIRECT_LINE, item: 0, inList: false },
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
