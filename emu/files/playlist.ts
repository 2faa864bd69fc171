/** Reads an .m3u file, which lists a game's discs one to a row, as other emulators do. */

import { InputError } from "../errors.ts";
import type { Member } from "./archive.ts";
import { fileNameOf, folderOf } from "./paths.ts";
import type { Surroundings } from "./program.ts";

export function isPlaylist(name: string): boolean {
  return /\.m3u8?$/i.test(name);
}

/** The files that it lists, from among `members` or else from `read`. Throws `InputError`. */
export function filesListedIn(
  playlist: Member,
  members: readonly Member[],
  read?: Surroundings["read"],
): Member[] {
  // A row may end in a bar and a label for the disc.
  const paths = new TextDecoder().decode(playlist.bytes).split(/[\r\n]+/)
    .map((row) => row.replace(/\|.*/, "").trim().replaceAll("\\", "/").replace(/^\.\//, ""))
    .filter((row) => row && !row.startsWith("#"));
  if (paths.length === 0) throw new InputError("the playlist names no disc");
  const find = (path: string): Member | undefined => {
    const name = folderOf(playlist.name) + path;
    const given = members.find((each) => keyOf(each.name) === keyOf(name));
    const bytes = given || /^\/|\.\.\//.test(path) ? undefined : read?.(path);
    return bytes ? { name, bytes } : given;
  };
  return [...new Set(paths)].map((path) => {
    // A path may be of the computer that the list was made on.
    const member = find(path) ?? find(fileNameOf(path));
    if (member) return member;
    throw new InputError(`it lists ${path}: open the files together, or as a folder or zip`);
  });
}

const keyOf = (name: string): string => name.normalize().toLowerCase().replace(/\.gz$/, "");
