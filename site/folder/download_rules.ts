/** Checks the names of a game's downloads. */

import { ensureFor } from "../../player/declarations/game_rules.ts";
import type { GameFile } from "../../player/declarations/schema.ts";
import { fileKey } from "./slugs.ts";

/** Matches the name that the embed page uses, and files that a browser or a web host would run. */
const NOT_A_DOWNLOAD = /^embed$|\.([sx]?html?|xht|svgz?|xml|xslt?|m?js|php\d?|phtml|cgi)$/i;

export function checkDownloads({ downloads }: GameFile, path: string): void {
  const ensure = ensureFor(path);
  const keys = downloads.map(({ file }) => fileKey(file));
  downloads.forEach(({ file }, index) => {
    const field = `downloads.${index}.file`;
    const first = keys.indexOf(keys[index]);
    ensure(!NOT_A_DOWNLOAD.test(file), field, `"${file}" would be taken for a page or a script`);
    ensure(first === index, field, `"${file}" is the name of downloads.${first} too`);
  });
}
