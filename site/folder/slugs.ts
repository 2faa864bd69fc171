/** Makes names that are safe in a URL and on any file system. */

import { hyphenated } from "../../emu/files/hyphenated.ts";

/** Makes a slug from a name. A name that is already safe is not changed. */
export function slugOf(name: string): string {
  return /^[a-z\d]([\w.-]*\w)?$/i.test(name) ? name : hyphenated(name) ?? "game";
}

/** Returns a key that is equal for any two names that macOS or Windows would treat as one file. */
export function fileKey(name: string): string {
  return name.normalize().toLowerCase();
}
