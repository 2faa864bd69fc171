/** Exports and imports everything that a user has stored. An import only ever adds. */

import { type Backup, packBackup, unpackBackup } from "./backup_file.ts";
import { gameOf, LOCAL_KEYS } from "./keys.ts";
import { mergeGame } from "./merge.ts";
import { mergedPreferences } from "./preferences.ts";
import { highestOf, type ReadOnlyStore, type Store, valuesIn } from "./store.ts";
import { openGame } from "./open_game.ts";

export async function exportEverything({ local, database }: Store): Promise<Blob> {
  const backup: Backup = { small: {}, large: {} };
  for (const key of local.keys()) backup.small[key] = local.read(key);
  // All keys are read in one transaction, so that a save from another tab cannot leave the export
  // with a list of rounds that lacks one of its saves.
  const keys = await database.keys();
  await database.change(keys, (...values) => {
    backup.large = Object.fromEntries(keys.map((key, at) => [key, values[at]]));
    return {};
  });
  return await packBackup(backup);
}

export async function importEverything(store: Store, file: Blob): Promise<void> {
  const { small: local, large: database } = await unpackBackup(file);
  const source: ReadOnlyStore = {
    local: { read: (key) => local[key], keys: () => Object.keys(local) },
    database: {
      read: (key) => Promise.resolve(database[key]),
      keys: () => Promise.resolve(Object.keys(database)),
    },
  };
  for (
    const id of new Set(Object.keys({ ...local, ...database }).flatMap((key) => gameOf(key) ?? []))
  ) {
    await openGame(store, { id });
    await mergeGame(store, id, source);
  }
  // The remaining keys belong to no game, and a value that is already here wins. A ROM with the
  // same key has the same bytes, and what a page ran last is particular to this device.
  for (const [key, value] of Object.entries(database).filter(([key]) => !gameOf(key))) {
    await store.database.change(key, (here) => ({ [key]: here ?? value }));
  }

  const merge = (key: string, merged: (here: unknown, theirs: unknown) => unknown): void => {
    if (key in local) store.local.write(key, merged(store.local.read(key), local[key]));
  };
  merge(LOCAL_KEYS.preferences, mergedPreferences);
  merge(LOCAL_KEYS.played, (here, theirs) => highestOf(valuesIn(here), valuesIn(theirs)));
  merge(LOCAL_KEYS.favourites, (here, theirs) => ({ ...valuesIn(theirs), ...valuesIn(here) }));
}
