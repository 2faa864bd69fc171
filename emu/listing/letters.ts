/** Puts the nearest character that a machine has in place of one that it lacks. */

import type { Basic } from "../descriptor.ts";

/** Unicode does not take these characters apart into a plain letter and its marks. */
const NEAREST = new Map(
  `ßss æae ÆAE œoe ŒOE øo ØO đd ĐD ðd ÐD łl ŁL ıi þth ÞTH €E ×* ÷/ “' ”' „' «< »> ¡! ¿? °o •* ·.`
    .split(" ").map((pair) => [pair[0], pair.slice(1)]),
);
/**
 * On a machine that keeps a byte for each, these stand for its own graphics in converted listings.
 * Only inside a word are they letters.
 */
const LATIN_LETTER_IN_WORD = String.raw`(?<=[a-z])[À-ÖØ-öø-ÿ]|[À-ÖØ-öø-ÿ](?=[a-z])`;
const CHANGES_NAMED = 3;

function nearestTo(character: string): string {
  const plain = NEAREST.get(character) ?? character.normalize("NFKD").replace(/\p{M}/gu, "");
  return /^[ !#-~]*$/.test(plain) ? plain : "?";
}

/** The note, if there is one, names the first few changes and their rows. */
export function withOwnLetters(
  source: string,
  { escapedCodes, unstorable }: Basic,
): { source: string; notes: string[] } {
  const lacked = new RegExp(
    escapedCodes ? `(?![\0-~])${unstorable.source}` : `[^\0-\xff]|${LATIN_LETTER_IN_WORD}`,
    "gu",
  );
  const changes = new Set<string>();
  const rows = source.normalize().split("\n").map((row, index) =>
    row.replace(lacked, (character) => {
      const nearest = nearestTo(character);
      if (nearest) changes.add(`row ${index + 1} has ${nearest} for ${character}`);
      return nearest;
    })
  );
  const more = changes.size > CHANGES_NAMED ? `, and ${changes.size - CHANGES_NAMED} more` : "";
  const note = `the machine lacks some characters, so ${
    [...changes].slice(0, CHANGES_NAMED).join(", ")
  }${more}`;
  return { source: rows.join("\n"), notes: changes.size > 0 ? [note] : [] };
}
