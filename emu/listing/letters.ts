/** Replaces each character that a machine lacks with the nearest one that it has. */

import type { Basic } from "../descriptor.ts";

/**
 * The characters that Unicode does not decompose into a plain letter and accents, with their
 * replacements.
 */
const NEAREST = new Map(
  `ßss æae ÆAE œoe ŒOE øo ØO đd ĐD ðd ÐD łl ŁL ıi þth ÞTH €E ×* ÷/ “' ”' „' «< »> ¡! ¿? °o •* ·.`
    .split(" ").map((pair) => [pair[0], pair.slice(1)]),
);
/**
 * On the CPC these codes are graphics characters, so they are treated as accented letters only
 * inside a word.
 */
const LATIN_LETTER_IN_WORD = String.raw`(?<=[a-z])[À-ÖØ-öø-ÿ]|[À-ÖØ-öø-ÿ](?=[a-z])`;
const CHANGES_NAMED = 3;

function nearestTo(character: string): string {
  const plain = NEAREST.get(character) ?? character.normalize("NFKD").replace(/\p{M}/gu, "");
  return /^[ !#-~]*$/.test(plain) ? plain : "?";
}

/** Returns the changed source, and a note that names the first few changes and their rows. */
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
