import { existsSync, readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Surroundings } from "../../emu/files/program.ts";
import { fileIn, readBytes } from "./read_file.ts";
import { fileKey } from "./slugs.ts";

/** Gives access to the files beside a program on the user's computer. Names match in any case. */
export function surroundingsOf(path: string): Surroundings {
  const read = (name: string): Uint8Array | undefined => {
    const dir = dirname(join(dirname(path), name));
    const found = existsSync(dir) &&
      readdirSync(dir).find((each) => fileKey(each) === fileKey(basename(name)));
    return found ? readBytes(join(dir, found)) : undefined;
  };
  return { name: basename(path), read };
}

/** Like `surroundingsOf`, but it reads nothing outside the game's own folder. */
export function surroundingsInGame(path: string): Surroundings {
  const dir = dirname(path);
  const read = (name: string): Uint8Array | undefined =>
    name === basename(name) && existsSync(join(dir, name))
      ? readBytes(fileIn(dir, name))
      : undefined;
  return { name: basename(path), read };
}
