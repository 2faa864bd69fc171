/**
 * Migrates a game's stored data from an earlier release's layout, or from the game's former name.
 */

import { readLink } from "../links/link.ts";
import { readEarlierGame } from "./earlier_layout.ts";
import { EARLIER_KEY, type GameIdentity, gameOf, LOCAL_KEYS, unnumberedDiscKey } from "./keys.ts";
import { mergeGame } from "./merge.ts";
import { readPreferences } from "./preferences.ts";
import { writesToSetAside } from "./set_aside.ts";
import { type Store, valuesIn } from "./store.ts";
import { changeGame, readGame, type StoredGame } from "./stored_game.ts";

/**
 * Deletes old data only once its copy is stored. If storage is full, the old data is read without
 * being moved.
 */
export async function migrateGame(store: Store, game: GameIdentity): Promise<StoredGame> {
  const { id, formerIds = [] } = game;
  const { addTo, unreadRecords } = await readEarlierGame(store, id);
  try {
    const key = `records/${id}`;
    const writes = { ...writesToSetAside(key, unreadRecords), [key]: undefined };
    await changeGame(store, id, (stored) => ({ ...addTo(stored), writes }));
    deleteLocalKeys(store, (key) => gameOf(key) === id && EARLIER_KEY.local.test(key));
    for (const former of formerIds) await rename(store, former, id);
    await numberDisc(store, game);
    return await readGame(store, id);
  } catch {
    return addTo(await readGame(store, id));
  }
}

/**
 * Moves a changed disc from the first release's key, which names no edition, to the first edition's
 * key. If the second release has already copied it there, the old disc is set aside.
 */
async function numberDisc({ database }: Store, game: GameIdentity): Promise<void> {
  const from = unnumberedDiscKey(game);
  if (!from) return;
  const to = `${from}/${game.editions![0].checksum}`;
  await database.change([from, to], (disc, copy) => ({
    ...copy ? writesToSetAside(to, disc) : { [to]: disc },
    [from]: undefined,
  }));
}

async function rename(store: Store, former: string, id: string): Promise<void> {
  await mergeGame(store, id, store, former);
  const keys = (await store.database.keys()).filter((key) => gameOf(key) === former);
  await store.database.change([], () => Object.fromEntries(keys.map((key) => [key, undefined])));
  deleteLocalKeys(store, (key) => gameOf(key) === former);

  const { local } = store;
  const renamed = <Value>({ [former]: moved, ...others }: Record<string, Value>): object =>
    moved === undefined ? others : { [id]: moved, ...others };
  for (const key of [LOCAL_KEYS.played, LOCAL_KEYS.favourites]) {
    local.write(key, renamed(valuesIn(local.read(key))));
  }
  const preferences = readPreferences(local.read);
  const [keyMaps, genuineFor] = [renamed(preferences.keyMaps), renamed(preferences.genuineFor)];
  local.write(LOCAL_KEYS.preferences, { ...preferences, keyMaps, genuineFor });
}

function deleteLocalKeys({ local }: Store, isMoved: (key: string) => boolean): void {
  for (const key of local.keys().filter(isMoved)) local.write(key, undefined);
}

/** Stores a fragment's settings as the user's own, unless the store already has settings. */
export async function migrateSettings(store: Store, id: string, fragment: string): Promise<void> {
  const kind = await readLink(fragment).catch(() => undefined);
  if (kind?.type !== "course") return;
  const values = kind.settings;
  await changeGame(store, id, ({ settings = { values } }) => ({ settings })).catch(() => {});
}
