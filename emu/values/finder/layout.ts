/** Works out which variables a listing prints beside a label that it has drawn somewhere else. */

import { introduces, type Role } from "./words.ts";

interface Spot {
  window: string;
  column: number;
  row: number;
}

/**
 * A number belongs to a label if it starts within this many columns after the label. A number under
 * the label may start up to half this many columns before it.
 */
const REACH = 4;
const LOCATED =
  /\bLOCATE *(?:# *(\d+) *,)? *(\d+) *, *(\d+) *:(?:\s*(?:PEN|PAPER)[^:]*:)*\s*PRINT *(?:# *\d+ *[,;]?)?((?:"[^"]*"|[^:"])*)/g;
const AT = /\bAT *(\d+) *, *(\d+) *[;,]((?:"[^"]*"|[^:;"])*)/g;
const FIRST_VARIABLE = /^ *(?:USING *"[^"a-z]*" *[;,] *)?([a-z][\w.]*)[%!]? *(?:[;,]|$)/i;

export function placedBesideLabel(role: Role, lines: string[][]): Set<string> {
  const printed = lines.flatMap((statements) => printingsIn(statements.join(":")));
  const words = printed.flatMap(({ spot, what }) =>
    [...what.match(/^ *"([^"]*)/)?.[1].matchAll(/[a-z]+(?:[ -][a-z]+)*/gi) ?? []]
      .map(({ 0: text, index }) => ({ ...spot, column: spot.column + index, text }))
  );
  const labels = words.filter(({ text }) => introduces(role, text));
  const isBeside = ({ window, column, row }: Spot): boolean =>
    labels.some((label) => {
      const [down, past] = [row - label.row, column - label.column - label.text.length];
      const isUnder = down === 1 && column >= label.column - REACH / 2 && past < 0;
      return window === label.window && (down === 0 && past >= 0 && past <= REACH || isUnder);
    });
  return new Set(
    printed.filter(({ spot }) => isBeside(spot))
      .flatMap(({ what }) => what.match(FIRST_VARIABLE)?.[1].toLowerCase() ?? []),
  );
}

/**
 * Finds what a line prints at fixed positions. The CPC's LOCATE gives the column first, and the
 * SAM's AT gives the row first.
 */
function printingsIn(line: string): { spot: Spot; what: string }[] {
  return [
    ...[...line.matchAll(LOCATED)].map(([, window = "0", column, row, what]) => ({
      spot: { window, column: Number(column), row: Number(row) },
      what,
    })),
    ...[...line.matchAll(AT)].map(([, row, column, what]) => ({
      spot: { window: "0", column: Number(column), row: Number(row) },
      what,
    })),
  ];
}
