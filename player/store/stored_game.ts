/** Reads and changes one game's stored data. Each change is one transaction. */

import type { Values } from "../run/game.ts";
import { DATABASE_KEYS, gameOf } from "./keys.ts";
import type { Results } from "./records.ts";
import { type RecentInputs, type RoundList, withRecentInputs } from "./round_list.ts";
import { SAVE_VERSION } from "./save.ts";
import { writesToSetAside } from "./set_aside.ts";
import { type Changes, type ReadOnlyStore, type Store, timeStamp } from "./store.ts";

/** The format version that is stored with each of a game's four `PARTS`. */
export const STORED_GAME_VERSION = 1;

export interface StoredGame {
  rounds: RoundList;
  results: Results;
  /** The settings of the user's own game that differ from the defaults. */
  settings?: { values: Values };
  /** The memory that the game keeps between rounds, apart from its high score. */
  kept?: { values: Values };
}

const PARTS = ["rounds", "results", "settings", "kept"] as const;

export const NOTHING_STORED: StoredGame = {
  rounds: { saved: [], removed: [] },
  results: { records: [], days: {}, earlierBests: {} },
};

export function keysOfParts(id: string): string[] {
  return PARTS.map((part) => DATABASE_KEYS[part](id));
}

/** Reads a stored game. If storage is denied, the result is a game with nothing stored. */
export async function readGame(source: ReadOnlyStore, id: string): Promise<StoredGame> {
  const parts = await Promise.all(
    keysOfParts(id).map((key) => source.database.read(key).catch(() => {})),
  );
  return gameFrom(parts, recentInputsIn(source, id));
}

/**
 * Changes a stored game. `change` returns the parts to replace, and any other `writes`. The saves
 * of rounds that leave the list are deleted. Resolves to the new game, and rejects if storage
 * fails.
 */
export async function changeGame(
  store: Store,
  id: string,
  change: (stored: StoredGame) => Partial<StoredGame> & { writes?: Changes },
): Promise<StoredGame> {
  const keys = keysOfParts(id);
  let game = NOTHING_STORED;
  let mergedInputs = new Map<string, RecentInputs>();
  await store.database.change(keys, (...parts) => {
    mergedInputs = recentInputsIn(store, id);
    const before = gameFrom(parts, mergedInputs);
    const { writes, ...changed } = change(before);
    game = { ...before, ...changed };
    const changes: Changes = {};
    for (const round of game.rounds.removed) {
      if (!before.rounds.removed.includes(round)) {
        changes[DATABASE_KEYS.save(id, round)] = undefined;
      }
    }
    PARTS.forEach((part, index) => {
      if (game[part] === before[part] && !(part === "rounds" && mergedInputs.size > 0)) return;
      if (!isReadable(parts[index])) {
        Object.assign(changes, writesToSetAside(keys[index], parts[index]));
      }
      changes[keys[index]] = game[part] &&
        { ...game[part], version: STORED_GAME_VERSION, savedAt: timeStamp() };
    });
    return { ...changes, ...writes };
  });
  for (const [key, { savedAt }] of recentInputsIn(store, id)) {
    if (savedAt === mergedInputs.get(key)?.savedAt) store.local.write(key, undefined);
  }
  return game;
}

function gameFrom(parts: unknown[], recent: Map<string, RecentInputs>): StoredGame {
  const readable = PARTS.flatMap((part, index) =>
    isReadable(parts[index]) ? [[part, parts[index]]] : []
  );
  const game: StoredGame = { ...NOTHING_STORED, ...Object.fromEntries(readable) };
  const oldestFirst = [...recent.values()].sort((a, b) => a.savedAt - b.savedAt);
  return { ...game, rounds: oldestFirst.reduce(withRecentInputs, game.rounds) };
}

function isReadable(part: unknown): boolean {
  return (part as { version?: number } | undefined)?.version === STORED_GAME_VERSION;
}

/** Returns a game's recent inputs, by their localStorage keys. */
function recentInputsIn({ local }: ReadOnlyStore, id: string): Map<string, RecentInputs> {
  const keys = local.keys().filter((key) => key.startsWith("recent/") && gameOf(key) === id);
  const all = keys.map((key) => [key, local.read(key) as RecentInputs] as const);
  return new Map(all.filter(([, inputs]) => inputs?.recent?.version === SAVE_VERSION));
}
