/** Stores changed discs and saved tapes. The original of a disc is never changed. */

import { signal } from "@preact/signals-core";
import * as v from "valibot";
import { areEqual } from "../../emu/bytes.ts";
import { crc32 } from "../../emu/crc32.ts";
import type { Cartridge } from "../run/run.ts";
import { DATABASE_KEYS, keyBeforeAside } from "../store/keys.ts";
import { setAside, writesToSetAside } from "../store/set_aside.ts";
import type { Store } from "../store/store.ts";

const discSchema = v.object({
  version: v.literal(1),
  savedAt: v.number(),
  bytes: v.instance(Uint8Array),
});

export interface ChangedDisc {
  savedAt: number;
  bytes: Uint8Array;
}

/** Counts the changes to stored discs, so that components which read it render again. */
export const discChanges = signal(0);

/** The discs that could not be stored, by key. They are kept in memory until the page closes. */
const unstored = new Map<string, ChangedDisc>();

/**
 * Returns the key of a changed disc. A site game has a separate key for each published version of
 * its disc. For a game on several discs, `index` picks the disc, and every key but the first ends
 * in the disc's number.
 */
export function discKeyOf({ id, editions, media }: Cartridge, index = 0): string {
  const key = DATABASE_KEYS.disc(
    editions && media?.kind === "disc" ? `${id}/${crc32(media.bytes)}` : id,
  );
  return index === 0 ? key : `${key}/${index + 1}`;
}

export async function changedDisc(store: Store, key: string): Promise<ChangedDisc | undefined> {
  const stored = unstored.get(key) ?? await store.database.read(key).catch(() => undefined);
  return v.is(discSchema, stored) ? stored : undefined;
}

/**
 * Returns the keys of a game's changed discs. With `aside`, it returns the keys of the discs that
 * were set aside instead.
 */
export async function discKeysOf(store: Store, id: string, aside = false): Promise<string[]> {
  const keys = await store.database.keys().catch(() => []);
  return keys.filter((key) =>
    `${aside ? keyBeforeAside(key) : key}/`.startsWith(DATABASE_KEYS.disc(`${id}/`))
  );
}

/** Returns the changed discs that were set aside, newest first. */
export async function earlierDiscs(store: Store, id: string): Promise<ChangedDisc[]> {
  const keys = await discKeysOf(store, id, true);
  const discs = await Promise.all(keys.map((key) => changedDisc(store, key)));
  return discs.filter((disc) => disc !== undefined).sort((a, b) => b.savedAt - a.savedAt);
}

/**
 * Stores a changed disc. `known` is the image that the caller expects to replace. If the store
 * holds a different image, that image is set aside and the result is true. Rejects if storage
 * refuses the disc, which then stays in memory until the page closes.
 */
export async function storeDisc(
  store: Store,
  key: string,
  bytes: Uint8Array,
  known?: Uint8Array,
): Promise<boolean> {
  const disc = { version: 1, savedAt: Date.now(), bytes };
  let hasConflict = false;
  unstored.set(key, disc);
  try {
    await store.database.change(key, (old) => {
      hasConflict = old !== undefined && !(v.is(discSchema, old) && areEqual(old.bytes, known));
      return { [key]: disc, ...hasConflict && writesToSetAside(key, old) };
    });
    if (unstored.get(key) === disc) unstored.delete(key);
  } finally {
    discChanges.value++;
  }
  return hasConflict;
}

/** Sets a game's saved tape aside, so that the game next starts with a blank tape. */
export async function setTapeAside(store: Store, id: string): Promise<void> {
  const key = DATABASE_KEYS.tape(id);
  await setAside(store, key);
  unstored.delete(key);
  discChanges.value++;
}

/** Sets a game's changed discs aside, so that its next start uses the originals. */
export async function setDiscsAside(store: Store, id: string): Promise<void> {
  for (const key of await discKeysOf(store, id)) {
    await setAside(store, key);
  }
  for (const key of unstored.keys()) {
    if (`${key}/`.startsWith(DATABASE_KEYS.disc(`${id}/`))) unstored.delete(key);
  }
  discChanges.value++;
}
