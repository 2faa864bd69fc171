/** Setting aside moves a stored value to another key, so that replacing it does not lose it. */

import { DATABASE_KEYS, gameOf, keyBeforeAside, roundOf } from "./keys.ts";
import { type Changes, type Store, timeStamp } from "./store.ts";

/**
 * Returns the write that preserves a key's old value. Combine it with the write of the new value.
 */
export function writesToSetAside(key: string, old: unknown): Changes {
  return old === undefined ? {} : { [DATABASE_KEYS.aside(key, timeStamp())]: old };
}

/** Deletes a key, and sets its value aside. */
export function setAside({ database }: Store, key: string): Promise<void> {
  return database.change(key, (old) => ({ ...writesToSetAside(key, old), [key]: undefined }));
}

/**
 * The keys of a game's set-aside values, newest first. Rounds are left out, since the game's
 * `RoundList` tracks them.
 */
export async function keysSetAside({ database }: Store, game: string): Promise<string[]> {
  return (await database.keys())
    .filter((key) => keyBeforeAside(key) && gameOf(key) === game && !roundOf(key))
    .sort((a, b) => timeSetAside(b) - timeSetAside(a));
}

export function timeSetAside(key: string): number {
  return Number(key.split("/")[1]);
}

/** Moves a set-aside value back to its original key, and sets aside that key's present value. */
export function bringBack({ database }: Store, asideKey: string): Promise<void> {
  const key = keyBeforeAside(asideKey)!;
  return database.change(
    [asideKey, key],
    (wanted, present) =>
      wanted === undefined
        ? {}
        : { ...writesToSetAside(key, present), [key]: wanted, [asideKey]: undefined },
  );
}
