/** Compiles what is in the editor, and finds the row at which it or its run goes wrong. */

import { InputError, SourceError } from "../../emu/errors.ts";
import type { BadLine, Formats } from "../../emu/formats.ts";
import type { MachineId, Stop } from "../../emu/machine.ts";
import { badLinesIn } from "../../emu/listing/bad_lines.ts";
import { type CleanSource, cleanSource } from "../../emu/listing/source.ts";
import { isBasic } from "../../emu/machines.ts";
import { lineNumberOf } from "../../emu/basic/line_number.ts";

/** These limits are far beyond any real listing. A larger text would only slow the page. */
const LONGEST_SOURCE_KB = 256;
const MOST_ROWS = 10_000;

export const TOO_LONG = `The editor takes up to ${LONGEST_SOURCE_KB} KB, in ${MOST_ROWS} rows.`;

export function isTooLong(text: string): boolean {
  return text.length > LONGEST_SOURCE_KB * 1024 || text.split("\n").length > MOST_ROWS;
}

export interface Fault {
  message: string;
  /** The row of the text, counted from 1. */
  row?: number;
}

/**
 * Checks successive versions of a text. BASIC lines are independent, so only new ones are compiled.
 */
export class Checker {
  #validRows: Set<string>;

  constructor(readonly machine: MachineId, readonly formats: Formats, original: string) {
    this.#validRows = new Set(original.split("\n"));
  }

  check(text: string): CleanSource | Fault {
    if (!text.trim()) return { message: "There is nothing to run." };
    try {
      const clean = cleanSource(text, this.machine);
      const rows = clean.source.split("\n");
      const isKnown = (row: string): boolean => isBasic(this.machine) && this.#validRows.has(row);
      const unknown = rows.map((row) => isKnown(row) ? "" : row);
      this.formats.compile(unknown.join("\n"));
      const [badLine] = isBasic(this.machine)
        ? badLinesIn(clean.source, this.formats, unknown)
        : [];
      if (badLine) return this.#faultOf(badLine, text);
      this.#validRows = new Set(rows);
      return clean;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return error instanceof SourceError ? this.#faultOf(error, text) : { message: error.message };
    }
  }

  #faultOf({ row, reason }: BadLine, text: string): Fault {
    const line = isBasic(this.machine) ? lineNumberOf(text.split("\n")[row - 1] ?? "") : undefined;
    return { message: `${line === undefined ? `Row ${row}` : `Line ${line}`}: ${reason}`, row };
  }
}

export function faultOfStop({ message, line }: Stop, text: string): Fault {
  // Where a line is given twice, the last is the one that ran.
  const index = line === undefined
    ? -1
    : text.split("\n").findLastIndex((row) => lineNumberOf(row) === line);
  return index < 0 ? { message } : { message: `Line ${line}: ${message}`, row: index + 1 };
}
