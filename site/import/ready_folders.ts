/** A folder that has a game.json is a finished game, which is copied as it is. */

import { resolve } from "node:path";
import * as v from "valibot";
import { InputError } from "../../emu/errors.ts";
import { isGameJson } from "../../emu/files/game_folder.ts";
import { fileNameOf, folderOf, pathKey } from "../../emu/files/paths.ts";
import { textOf } from "../../emu/files/text.ts";
import { checkFields } from "../../player/declarations/check_fields.ts";
import { parseJson } from "../folder/json_file.ts";
import { MAX_DOWNLOAD_BYTES } from "../folder/read_file.ts";
import { type GamesDir, holds } from "./games_dir.ts";
import { type Archive, type Input, readAll } from "./inputs.ts";
import type { Report } from "./report.ts";

const titleAndProgram = v.object({ title: v.string(), program: v.string() });

export async function readyFoldersAmong(inputs: Input[]): Promise<string[]> {
  const folders: string[] = [];
  for (const file of await readAll(inputs.filter(({ name }) => /game\.json$/i.test(name)))) {
    if (await isGameJson(file)) folders.push(folderOf(file.name));
  }
  return folders;
}

/** Copies a finished game's folder. If it throws an `InputError`, nothing has been written. */
export async function copyReadyFolder(
  dir: string,
  archive: Archive,
  games: GamesDir,
  wanted: { name?: string; title?: string },
  report: Report,
): Promise<void> {
  if (wanted.title !== undefined) throw new InputError("it has a title, so --title does not apply");
  const files = new Map<string, Uint8Array>();
  for (const { name, read } of archive.values()) {
    const inner = name.slice(dir.length).replace(/^game\.json$/i, "game.json");
    if (name.startsWith(dir)) files.set(inner, await read(MAX_DOWNLOAD_BYTES));
  }
  const [path, json] = [`${dir}game.json`, files.get("game.json")!];
  const game = checkFields(path, titleAndProgram, parseJson(path, (await textOf(json)).text));
  const program = [...files].find(([name]) => pathKey(name) === pathKey(game.program))?.[1];
  const holders = wanted.name === undefined && program ? games.holdersOf(program) : [];
  const twin = holders.find((holder) => holds(holder, "game.json", json));
  if (twin) return void report.known.push(twin);
  if (holders.length > 0) {
    throw new InputError(`${holders[0]} has the same program: delete it, or add this with --name`);
  }
  const slug = wanted.name === undefined
    ? games.claimFor(/\.zip\/$/i.test(dir) ? game.title : fileNameOf(resolve(dir)))
    : games.claim(wanted.name);
  const summary = `${game.title}, as it came`;
  report.made.push({ dir: await games.write(slug, files), summary, notes: [] });
}
