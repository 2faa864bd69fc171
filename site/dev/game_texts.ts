/** Reads and writes a game's game.json and manual.md for the Teach panel. */

import { existsSync, readdirSync, realpathSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { InputError } from "../../emu/errors.ts";
import { isSameTexts, type Texts } from "../../player/teach/notebook.ts";
import { findGames } from "../build/collection.ts";
import { writeAtomically } from "../build/write_atomically.ts";
import { aboutFile, fileIn, readBytes } from "../folder/read_file.ts";
import { fileKey, slugOf } from "../folder/slugs.ts";
import type { Change } from "./protocol.ts";
import type { Rebuilder } from "./rebuilder.ts";

export function folderOfSlug(gamesDir: string, slug: string): string {
  const dir = findGames(gamesDir).find((each) => slugOf(basename(each)) === slug);
  if (!dir) throw new InputError("this game's folder is no longer there");
  return dir;
}

/**
 * Reads both files. Line ends and any byte-order mark are kept, so that Undo restores the same
 * bytes.
 */
export function readTexts(dir: string): Texts {
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  const read = (path: string): string => existsSync(path) ? decoder.decode(readBytes(path)) : "";
  const paths = pathsIn(dir);
  return { gameJson: read(paths.gameJson), manual: read(paths.manual) };
}

/**
 * Writes a change and rebuilds. If the build fails, the change is undone and the error is thrown.
 */
export async function applyChange(
  rebuilder: Rebuilder,
  dir: string,
  { before, after }: Change,
): Promise<void> {
  await rebuilder.refresh();
  if (rebuilder.state.fault) throw new InputError(`mend this first: ${rebuilder.state.fault}`);
  if (!isSameTexts(readTexts(dir), before)) {
    throw new InputError("game.json or manual.md has been edited since, so it is left as it is");
  }
  writeTexts(dir, before, after);
  await rebuilder.refresh();
  const { fault } = rebuilder.state;
  if (!fault) return;
  if (isSameTexts(readTexts(dir), after)) writeTexts(dir, after, before);
  await rebuilder.refresh();
  throw new InputError(fault);
}

function writeTexts(dir: string, before: Texts, after: Texts): void {
  const paths = pathsIn(dir);
  for (const name of ["gameJson", "manual"] as const) {
    if (after[name] === before[name]) continue;
    const path = paths[name];
    // An empty text deletes its file, so that Undo removes a manual that the panel created.
    aboutFile(path, () => after[name] === "" ? rmSync(path) : writeAtomically(path, after[name]));
  }
}

/**
 * Symbolic links are resolved, so that writing changes the target and does not replace the link.
 */
function pathsIn(dir: string): Record<keyof Texts, string> {
  const pathOf = (wanted: string): string => {
    const name = readdirSync(dir).find((each) => fileKey(each) === wanted);
    return name ? realpathSync(fileIn(dir, name)) : join(dir, wanted);
  };
  return { gameJson: pathOf("game.json"), manual: pathOf("manual.md") };
}
