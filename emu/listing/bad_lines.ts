/** Finds the lines of a listing that the machine stores, but will refuse when it reaches them. */

import { typoIn } from "../basic/wording.ts";
import type { BadLine, Formats } from "../formats.ts";

/** To check only some lines, pass `rows` with the others blank. */
export function badLinesIn(
  listing: string,
  formats: Formats,
  rows = listing.split("\n"),
): BadLine[] {
  const checked = formats.check?.(rows.join("\n"));
  const refused = checked && new Map(checked.map((badLine) => [badLine.row, badLine]));
  return rows.flatMap((text, index) => {
    const badLine = refused?.get(index + 1);
    // If the machine can check syntax, only the lines that it refused are searched for typos.
    const typo = (badLine || !refused) && typoIn(text, listing);
    if (!typo) return badLine ?? [];
    return { row: index + 1, reason: `${typo.word} is no command: did you mean ${typo.meant}?` };
  });
}
