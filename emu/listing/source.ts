/**
 * This folder works on the text of a program, for the editor and for opening files.
 * This file tidies a listing or assembler source as people save and type it. Rows are emptied but
 * never removed, so that a row number in an error is true of the user's own text.
 */

import { lineNumberOf } from "../basic/line_number.ts";
import { isBasicLine, startOf } from "../basic/wording.ts";
import { SourceError } from "../errors.ts";
import type { MachineId } from "../machine.ts";
import { isBasic } from "../machines.ts";

export interface CleanSource {
  source: string;
  /** What was left out, for the user to check. */
  notes: string[];
}

/** What word processors, web pages and phone keyboards put in place of what was typed. */
const TYPED_AS: [RegExp, string][] = [
  [/[\u00a0\u2000-\u200a\u202f]/g, " "],
  [/[\u200b-\u200d\u2060\ufeff]/g, ""],
  [/[‘’]/g, "'"],
  [/[‐‑–−]/g, "-"],
  [/—/g, "--"],
  [/…/g, "..."],
  [/↑/g, "^"],
];
/** A listing that was copied from a screen or a forum may end with one of these rows. */
const TRAILING_ROW = /^(RUN|LIST|Ready|`{3}|\[\/code\])?$/i;
const INSTRUCTION_SHAPED =
  /^\s*(;|[\w.]+\s*[:=]|[a-z]{2,4}\s*(;|$)|[a-z]{2,6}\s+[^\s,]+\s*([,;+-]|$))/i;
/**
 * Matches a title such as "Pong game". Instructions are written in one case, so it is not a
 * misspelt one.
 */
const TITLE_CASED = /^(?!Call|Subn|Sknp|Sprite)[A-Z][a-z]{3,}\b[^:=]*$/;

/** Throws `SourceError`. */
export function cleanSource(text: string, machine: MachineId): CleanSource {
  return cleanRows(rowsOf(asTyped(text)), machine);
}

export function asTyped(text: string): string {
  const plain = TYPED_AS.reduce((text, [pattern, typed]) => text.replace(pattern, typed), text);
  // Beside straight quotation marks, curly ones are probably inside a string.
  return plain.replace(/.+/g, (row) => row.includes('"') ? row : row.replace(/[“”„]/g, '"'));
}

export function rowsOf(text: string): string[] {
  // Some tools double the CR of a line end.
  const rows = text.split(/\r{0,2}\n|[\r\u2028\u2029]/);
  // CP/M and AMSDOS end a text with Control-Z and fill its last sector with anything. The same
  // code inside a string is the CPC's WINDOW.
  const last = rows.findIndex((row) => endOfFileIn(row) >= 0);
  if (last >= 0) rows.splice(last, Infinity, rows[last].slice(0, endOfFileIn(rows[last])));
  // Others fill it with zeros.
  return rows.with(-1, rows.at(-1)!.replace(/(?<![\0 \t])[\0 \t]+$/, ""));
}

/** Whether there are too many zero bytes for this to be text, which may have up to three. */
export function hasManyZeros(rows: readonly string[]): boolean {
  return rows.join().split("\0", 5).length === 5;
}

function endOfFileIn(row: string): number {
  return row.replace(/"[^"]*"/g, (string) => " ".repeat(string.length)).indexOf("\x1a");
}

export function cleanRows(given: readonly string[], machine: MachineId): CleanSource {
  const rows = given.map((row) => row.trim() ? withoutPadding(row) : "");
  const first = !isBasic(machine)
    ? rows.map(startOf).findIndex((row) => INSTRUCTION_SHAPED.test(row) && !TITLE_CASED.test(row))
    : firstLineOf(rows);
  const title = rows.slice(0, Math.max(first, 0));
  rows.fill("", 0, title.length);
  const notes = title.some(Boolean) ? [titleNote(title)] : [];
  if (isBasic(machine)) {
    rows.fill("", rows.findLastIndex((row) => !TRAILING_ROW.test(row.trim())) + 1);
    notes.push(...checkOrder(rows));
  }
  return { source: rows.join("\n"), notes };
}

/** `trimEnd` would also remove control codes that mean something to the CPC. */
function withoutPadding(row: string): string {
  return row.replace(/(?<![ \t])[ \t]+$/, "");
}

function titleNote(title: string[]): string {
  const [from, to] = [title.findIndex(Boolean) + 1, title.findLastIndex(Boolean) + 1];
  return `${from === to ? `row ${to} was` : `rows ${from} to ${to} were`} taken as a title`;
}

/** A row with no line number gives NaN, so that every comparison with it is false. */
const numberOf = (row: string): number => lineNumberOf(row) ?? NaN;

/** "3D Maze" and "1984 Amsoft" are titles, but "10 setup" above line 20 calls a procedure. */
function firstLineOf(rows: readonly string[]): number {
  let first = rows.findIndex(isBasicLine);
  if (first < 0) return rows.findIndex((row) => numberOf(row) >= 0);
  for (let above = first - 1; above >= 0; above--) {
    if (!rows[above]) continue;
    if (!/^\s*\d+\s/.test(rows[above]) || numberOf(rows[above]) >= numberOf(rows[first])) break;
    first = above;
  }
  return first;
}

/**
 * Checks the order of the lines. If a long line was wrapped just before a number, its second row
 * would be taken for a new line, so that is an error.
 */
function checkOrder(rows: readonly string[]): string[] {
  const rowOfLine = new Map<number, number>();
  const notes: string[] = [];
  const lines = [...rows.entries()].filter(([, row]) => row !== "");
  lines.forEach(([index, row], at) => {
    const number = numberOf(row);
    const [before, after] = [lines[at - 1], lines[at + 1]].map((line) => numberOf(line?.[1] ?? ""));
    const isOutOfOrder = number <= before || number >= after;
    if (at > 0 && isOutOfOrder && /^\s*\d+\s*(?:[,;.)("=<>*/+-]|$)/.test(row)) {
      // A number alone deletes its line.
      if (!/^\s*\d+\s*$/.test(row) || !rowOfLine.has(number)) {
        throw new SourceError(index + 1, "this looks like the rest of the row above: join them");
      }
    }
    if (rowOfLine.has(number) && notes.length === 0) {
      notes.push(`row ${index + 1} replaces line ${number} of row ${rowOfLine.get(number)}`);
    }
    if (number >= 0) rowOfLine.set(number, index + 1);
  });
  return notes;
}
