/** Export and import. An import adds to what is here and destroys nothing. */

import { type Backup, packBackup, unpackBackup } from "./backup_file.ts";
import { gameOf, SMALL } from "./keys.ts";
import { mergeGame } from "./merge.ts";
import { mergedPreferences } from "./preferences.ts";
import { highestOf, type Source, type Store, valuesIn } from "./store.ts";
import { openGame } from "./open_game.ts";

export async function exportEverything({ small, large }: Store): Promise<Blob> {
  const backup: Backup = { small: {}, large: {} };
  for (const key of small.keys()) backup.small[key] = small.read(key);
  // One transaction, so that a tab that is saving meanwhile cannot leave a list without its save.
  const keys = await large.keys();
  await large.change(keys, (...values) => {
    backup.large = Object.fromEntries(keys.map((key, at) => [key, values[at]]));
    return {};
  });
  return await packBackup(backup);
}

export async function importEverything(store: Store, file: Blob): Promise<void> {
  const { small, large } = await unpackBackup(file);
  const source: Source = {
    small: { read: (key) => small[key], keys: () => Object.keys(small) },
    large: {
      read: (key) => Promise.resolve(large[key]),
      keys: () => Promise.resolve(Object.keys(large)),
    },
  };
  for (
    const id of new Set(Object.keys({ ...small, ...large }).flatMap((key) => gameOf(key) ?? []))
  ) {
    await openGame(store, { id });
    await mergeGame(store, id, source);
  }
  // ROMs are named by their content, and what a page ran last is this device's own affair.
  for (const [key, value] of Object.entries(large).filter(([key]) => !gameOf(key))) {
    await store.large.change(key, (here) => ({ [key]: here ?? value }));
  }

  const merge = (key: string, merged: (here: unknown, theirs: unknown) => unknown): void => {
    if (key in small) store.small.write(key, merged(store.small.read(key), small[key]));
  };
  merge(SMALL.preferences, mergedPreferences);
  merge(SMALL.played, (here, theirs) => highestOf(valuesIn(here), valuesIn(theirs)));
  merge(SMALL.favourites, (here, theirs) => ({ ...valuesIn(theirs), ...valuesIn(here) }));
}
