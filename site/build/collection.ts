/** Finds the games in a folder and publishes each. */

import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { setImmediate } from "node:timers/promises";
import { InputError } from "../../emu/errors.ts";
import { loadGame } from "../folder/games.ts";
import type { Memo } from "./memo.ts";
import { Output } from "./output.ts";
import { type PublishedGame, publishGame } from "./publish_game.ts";
import { aboutFile } from "../folder/read_file.ts";
import { sitePathFor } from "../folder/site_file.ts";
import { fileKey, slugOf } from "../folder/slugs.ts";
import type { Accents } from "./theme.ts";

/**
 * This many games are published at once, so that one game can be emulated while others wait for
 * their pictures and fonts.
 */
const GAMES_AT_ONCE = 3;

interface BuiltGame {
  stamp: string;
  game: PublishedGame;
  files: Output;
}

/**
 * The games of an earlier build, by folder. Each is reused while its files keep the same sizes and
 * modification times.
 */
export type GameCache = Map<string, BuiltGame>;

export interface CollectionOptions {
  gamesDir: string;
  cache?: GameCache;
  memo?: Memo;
  progress?(done: number, total: number): void;
  warn?(message: string): void;
}

/**
 * Publishes every game. Those that `order` names come first in the result, and the rest follow by
 * title.
 */
export async function publishCollection(
  { gamesDir, cache, memo, progress, warn }: CollectionOptions,
  order: string[],
  accents: Accents,
  output: Output,
): Promise<PublishedGame[]> {
  const folders = findGames(gamesDir, warn);
  const publish = async (dir: string): Promise<BuiltGame> => {
    const stamp = cache ? siteStamp(gamesDir) + stampOf(dir) : "";
    const known = cache?.get(dir);
    if (known?.stamp === stamp) return known;
    // This yields, so that the bundler's replies and a development server's requests can be
    // handled.
    await setImmediate();
    const files = new Output(output.base);
    const made = {
      stamp,
      files,
      game: await publishGame(await loadGame(dir), files, accents, memo),
    };
    cache?.set(dir, made);
    return made;
  };
  const games: PublishedGame[] = [];
  for await (const { game, files } of overlapped(folders, publish)) {
    output.merge(files);
    games.push(game);
    game.warnings.forEach((message) => warn?.(message));
    progress?.(games.length, folders.length);
  }

  const slugs = order.map(slugOf);
  const isWholeCollection = folders[0] !== resolve(gamesDir);
  slugs.forEach((slug, index) => {
    if (!isWholeCollection || games.some((game) => game.slug === slug)) return;
    warn?.(`${join(gamesDir, "site.json")}: order.${index}: there is no game "${order[index]}"`);
  });
  const rank = ({ slug }: PublishedGame): number =>
    slugs.includes(slug) ? slugs.indexOf(slug) : slugs.length;
  const { compare } = new Intl.Collator("en", { numeric: true });
  return games.sort((a, b) => rank(a) - rank(b) || compare(a.file.title, b.file.title));
}

/**
 * Publishes several games at once. Results and errors come in the order of the folders, whichever
 * finishes first.
 */
async function* overlapped(
  folders: string[],
  publish: (dir: string) => Promise<BuiltGame>,
): AsyncGenerator<BuiltGame> {
  const started: Promise<BuiltGame>[] = [];
  try {
    for (const dir of folders) {
      started.push(publish(dir));
      started.at(-1)!.catch(() => {});
      if (started.length === GAMES_AT_ONCE) yield await started.shift()!;
    }
    while (started.length > 0) yield await started.shift()!;
  } finally {
    // This waits for every started game, since the caller may stop the bundler while a game still
    // uses it.
    await Promise.allSettled(started);
  }
}

/**
 * Returns the folders in `dir` that hold a game.json, sorted by name. If there are none, `dir`
 * itself must be a game's folder.
 */
export function findGames(dir: string, warn?: (message: string) => void): string[] {
  const folders = new Map<string, string>();
  for (const folder of foldersIn(dir)) {
    if (!existsSync(join(folder, "game.json"))) {
      const clue = readdirSync(folder).find((name) => /^(game\.json|manual\.md)/i.test(name));
      if (clue) warn?.(`${folder} is left out: it has ${clue} but no game.json`);
      continue;
    }
    const slug = slugOf(basename(folder));
    const twin = folders.get(fileKey(slug));
    if (twin) {
      throw new InputError(`${twin} and ${folder} would both be games/${slug}/; rename one`);
    }
    folders.set(fileKey(slug), folder);
  }
  if (folders.size > 0) return [...folders.values()];
  if (existsSync(join(dir, "game.json"))) return [resolve(dir)];
  throw new InputError(`${dir}: no folder here holds a game.json; make one with inlay new`);
}

function foldersIn(dir: string): string[] {
  const names = aboutFile(dir, () => readdirSync(dir)).filter((name) => !name.startsWith("."));
  return names.sort().map((name) => join(dir, name))
    .filter((path) => statSync(path, { throwIfNoEntry: false })?.isDirectory());
}

/** Returns a stamp that changes whenever any file that a build reads changes. */
export function collectionStamp(gamesDir: string): string {
  const folders = [gamesDir, ...foldersIn(gamesDir)].filter((dir) =>
    existsSync(join(dir, "game.json"))
  );
  return siteStamp(gamesDir) + folders.map(stampOf).join();
}

function siteStamp(gamesDir: string): string {
  return fileStamp(sitePathFor(gamesDir));
}

function stampOf(dir: string): string {
  // Hidden files are ignored, since they belong to editors and Git, and change all the time.
  const entries = readdirSync(dir, { withFileTypes: true }).filter(({ name }) => name[0] !== ".");
  return entries.map((entry) => (entry.isDirectory() ? stampOf : fileStamp)(join(dir, entry.name)))
    .join();
}

function fileStamp(path: string): string {
  const { size, mtimeMs } = statSync(path, { throwIfNoEntry: false }) ?? {};
  return `${path} ${size} ${mtimeMs}`;
}
