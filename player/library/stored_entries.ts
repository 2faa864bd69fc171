/** Reads and writes the library's entries in IndexedDB. */

import { InputError } from "../../emu/errors.ts";
import type { Readme } from "../../emu/files/program.ts";
import { DATABASE_KEYS } from "../store/keys.ts";
import type { Store } from "../store/store.ts";
import type { Taught } from "../teach/taught.ts";
import type { Entry } from "./entry_schema.ts";

export type { Entry };

export const LONGEST_NAME = 200;

/** The bulky data that is stored beside an entry, and read only when the entry plays. */
export interface EntryContent {
  media: Uint8Array;
  readme?: Readme;
  taught?: Taught;
}

/** Returns the entries, most recently played first, or none if storage is denied. */
export async function readEntries({ database }: Store): Promise<Entry[]> {
  const keys = (await database.keys().catch(() => [])).filter((key) =>
    key.startsWith(DATABASE_KEYS.library(""))
  );
  if (keys.length === 0) return [];
  const [{ isEntry }, stored] = await Promise.all([
    import("./entry_schema.ts"),
    Promise.all(keys.map((key) => database.read(key))),
  ]);
  return stored.filter(isEntry).sort((a, b) => b.savedAt - a.savedAt);
}

export async function readContent(store: Store, entry: Entry): Promise<EntryContent> {
  const [{ readmeIn }, media, readme, taught] = await Promise.all([
    import("./entry_schema.ts"),
    store.database.read(DATABASE_KEYS.media(entry.id)),
    store.database.read(DATABASE_KEYS.readme(entry.id)),
    readTaught(store, entry),
  ]);
  if (!(media instanceof Uint8Array)) throw new InputError("it is no longer on this device");
  return { media, readme: readmeIn(readme), taught };
}

export async function readTaught(
  { database }: Store,
  { id, start }: Entry,
): Promise<Taught | undefined> {
  const { taughtIn } = await import("./entry_schema.ts");
  return taughtIn(await database.read(DATABASE_KEYS.taught(id, start)));
}

export function writeTaught(
  { database }: Store,
  { id, start }: Entry,
  taught: Taught,
): Promise<void> {
  const key = DATABASE_KEYS.taught(id, start);
  return database.change(key, () => ({ [key]: { version: 1, savedAt: Date.now(), ...taught } }));
}

/** Stores an entry and its content in one transaction. */
export function writeEntry({ database }: Store, entry: Entry, given?: EntryContent): Promise<void> {
  const { id, savedAt } = entry;
  return database.change(DATABASE_KEYS.library(id), () => ({
    [DATABASE_KEYS.library(id)]: entry,
    ...given && { [DATABASE_KEYS.media(id)]: given.media.slice() },
    ...given?.readme && { [DATABASE_KEYS.readme(id)]: { version: 1, savedAt, ...given.readme } },
    ...given?.taught &&
      { [DATABASE_KEYS.taught(id, entry.start)]: { version: 1, savedAt, ...given.taught } },
  }));
}

/** Deletes the entry with its saves, its changed discs and its saved tape. */
export async function deleteEntry({ local, database }: Store, { id }: Entry): Promise<void> {
  const belongsToEntry = (key: string): boolean => `${key}/`.includes(`/${id}/`);
  const keys = (await database.keys()).filter(belongsToEntry);
  await database.change(id, () => Object.fromEntries(keys.map((key) => [key, undefined])));
  for (const key of local.keys().filter(belongsToEntry)) local.write(key, undefined);
}
