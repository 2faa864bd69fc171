/** Reads game folders. */

import { existsSync, readdirSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { InputError } from "../emu/errors.ts";
import type { Media, StartMachine } from "../emu/machine.ts";
import { loadCore, loadFormats } from "../emu/machines.ts";
import { openFile } from "../files/open.ts";
import type { Game } from "../player/game.ts";
import { completeGame } from "./game_rules.ts";
import { readJson } from "./json_file.ts";
import { aboutFile, namingFile, readBytes, readText } from "./read_file.ts";
import { type GameFile, gameSchema } from "./schema.ts";
import { dataLines, layOutText, type TextPage } from "./texts.ts";

export interface GameFolder {
  slug: string;
  dir: string;
  /** game.json as written. */
  file: GameFile;
  game: Game;
  media: Media;
  /** The listing, with its texts, or the assembler source. */
  source?: string;
  texts: Record<string, TextPage[]>;
  start: StartMachine;
}

/** The folders below `dir` that hold a game.json, by name. */
export function findGames(dir: string): string[] {
  const folders = aboutFile(dir, () => readdirSync(dir)).sort().map((name) => join(dir, name))
    .filter((folder) => existsSync(join(folder, "game.json")));
  if (folders.length === 0) throw new InputError(`${dir}: no folder here holds a game.json`);
  return folders;
}

export async function loadGame(dir: string): Promise<GameFolder> {
  const jsonPath = join(dir, "game.json");
  const file = readJson(jsonPath, gameSchema);
  const game = completeGame(file, jsonPath);
  const read = <Result>(field: string, name: string, reader: (path: string) => Result): Result =>
    aboutFile(`${jsonPath}: ${field}`, () => reader(join(dir, name)));

  const texts: GameFolder["texts"] = {};
  let addedLines = "";
  for (const [name, text] of Object.entries(file.texts)) {
    texts[name] = layOutText(read(`texts.${name}.file`, text.file, readText), text.columns);
    addedLines += dataLines(texts[name], text.firstLine);
  }

  const bytes = read("program", file.program, readBytes);
  const program = await openProgram(file, bytes, addedLines).catch((error: unknown) => {
    throw namingFile(join(dir, file.program), error);
  });
  const start = await loadCore(file.machine);
  return { slug: basename(resolve(dir)), dir, file, game, texts, start, ...program };
}

async function openProgram(
  file: GameFile,
  bytes: Uint8Array,
  addedLines: string,
): Promise<Pick<GameFolder, "media" | "source">> {
  const { media, source } = await openFile(bytes, file.machine);
  if (media.kind === "disc") return { media: { ...media, start: file.start } };
  const { compile, list } = await loadFormats(file.machine);
  if (source === undefined) {
    return { media, source: media.kind === "program" ? list?.(media.bytes) : undefined };
  }
  if (!addedLines) return { media, source };
  const whole = `${source.trimEnd()}\n${addedLines}`;
  return { media: { kind: "program", bytes: compile(whole) }, source: whole };
}
