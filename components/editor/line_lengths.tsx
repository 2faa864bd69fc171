/** Measures a 10-liner's lines against the CPC's two limits: characters typed and bytes stored. */

import type { VNode } from "preact";
import { MAX_TOKEN_BYTES, tokeniseStatements } from "../../emu/cpc/basic/tokeniser.ts";
import { MAX_LINE_CHARACTERS } from "../../emu/cpc/basic/tokens.ts";
import type { MachineId } from "../../emu/machine.ts";
import { lineNumberOf } from "../../emu/basic/line_number.ts";

const TEN_LINES = 10;
/** The table shows at most this many lines, since it is no help for a much longer listing. */
const MOST_LINES_SHOWN = 30;
const LONGEST_MEASURED = 4 * MAX_LINE_CHARACTERS;

interface Length {
  line: number;
  typed: number;
  stored: number;
}

export function isTenLiner(machine: MachineId, listing: string): boolean {
  return machine === "cpc" && listing.split("\n").filter((row) => row.trim()).length <= TEN_LINES;
}

export function lengthOf(row: string): Length | undefined {
  const line = lineNumberOf(row);
  if (line === undefined || row.length > LONGEST_MEASURED) return undefined;
  const statements = row.replace(/^\s*\d+ ?/, "");
  return { line, typed: row.length, stored: tokeniseStatements(statements, Infinity).length };
}

/** Shows the length of the line that is being typed, since a phone's keyboard hides the table. */
export function LineLength({ row }: { row: string }): VNode | null {
  const length = lengthOf(row);
  return !length ? null : (
    <p class="length">
      Line {length.line}: <Count value={length.typed} limit={MAX_LINE_CHARACTERS} /> typed,{" "}
      <Count value={length.stored} limit={MAX_TOKEN_BYTES} /> stored
    </p>
  );
}

export function LineLengths({ text }: { text: string }): VNode {
  const rows = text.split("\n").filter((row) => row.trim()).slice(0, MOST_LINES_SHOWN);
  const cell = (value: number, limit: number): VNode => (
    <td>
      <Count {...{ value, limit }} />
      <progress
        class={value > limit ? "over" : undefined}
        value={value}
        max={limit}
        aria-hidden="true"
      />
    </td>
  );
  return (
    <table class="lengths">
      <thead>
        <tr>
          <th>Line</th>
          <th>Characters typed</th>
          <th>Bytes stored</th>
        </tr>
      </thead>
      <tbody>
        {rows.flatMap((row) => lengthOf(row) ?? []).map(({ line, typed, stored }, index) => (
          <tr key={index}>
            <th scope="row">{line}</th>
            {cell(typed, MAX_LINE_CHARACTERS)}
            {cell(stored, MAX_TOKEN_BYTES)}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Count({ value, limit }: { value: number; limit: number }): VNode {
  return value > limit
    ? <b class="over">{value}/{limit} ({value - limit} over)</b>
    : <span>{value}/{limit}</span>;
}
