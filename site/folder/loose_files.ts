/** Reads a folder of loose files that may together make one game. */

import { readdirSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { isSystemFile, type Member } from "../../emu/files/archive.ts";
import { checkSize, MAX_ARCHIVE_FILES, MAX_UNPACKED_BYTES } from "../../emu/files/limits.ts";
import { InputError } from "../../emu/errors.ts";
import { aboutFile, readBytes } from "./read_file.ts";

/** Reads the files directly inside a folder, named `FOLDER/FILE`. Symbolic links are skipped. */
export function filesIn(dir: string, isWanted = (_name: string): boolean => true): Member[] {
  const names = aboutFile(dir, () => readdirSync(dir, { withFileTypes: true }))
    .filter((entry) => entry.isFile() && !isSystemFile(entry.name) && isWanted(entry.name))
    .map(({ name }) => name).sort();
  if (names.length > MAX_ARCHIVE_FILES) {
    throw new InputError(`${dir}: holds more than the limit of ${MAX_ARCHIVE_FILES} files`);
  }
  let total = 0;
  return names.map((name) => {
    const bytes = readBytes(join(dir, name));
    aboutFile(dir, () => checkSize(total += bytes.length, MAX_UNPACKED_BYTES, "holds more than"));
    return { name: `${basename(resolve(dir))}/${name}`, bytes };
  });
}
