/** Finds the lines of a listing that the machine stores, but will refuse when it reaches them. */

import { typoIn } from "../basic/wording.ts";
import type { BadLine, Formats } from "../formats.ts";

/** `rows` may leave some of `listing` blank, to check only the rest. */
export function badLinesIn(
  listing: string,
  formats: Formats,
  rows = listing.split("\n"),
): BadLine[] {
  const checked = formats.check?.(rows.join("\n"));
  const refused = checked && new Map(checked.map((slip) => [slip.row, slip]));
  return rows.flatMap((text, index) => {
    const slip = refused?.get(index + 1);
    // Where the machine can check a line, its word is the last.
    const typo = (slip || !refused) && typoIn(text, listing);
    if (!typo) return slip ?? [];
    return { row: index + 1, reason: `${typo.word} is no command: did you mean ${typo.meant}?` };
  });
}
