/** The one way in which something stored makes way for another without being lost. */

import { DATABASE_KEYS, gameOf, keyBeforeAside, roundOf } from "./keys.ts";
import { type Changes, type Store, timeStamp } from "./store.ts";

/** The changes that keep a key's old value, to go with those that replace it. */
export function settingAside(key: string, old: unknown): Changes {
  return old === undefined ? {} : { [DATABASE_KEYS.aside(key, timeStamp())]: old };
}

/** Empties a key, and keeps what it held. */
export function setAside({ database }: Store, key: string): Promise<void> {
  return database.change(key, (old) => ({ ...settingAside(key, old), [key]: undefined }));
}

/** The keys of all that a game has had set aside, the latest first. Rounds have their own list. */
export async function keysSetAside({ database }: Store, game: string): Promise<string[]> {
  return (await database.keys())
    .filter((key) => keyBeforeAside(key) && gameOf(key) === game && !roundOf(key))
    .sort((a, b) => timeSetAside(b) - timeSetAside(a));
}

export function timeSetAside(key: string): number {
  return Number(key.split("/")[1]);
}

/** Puts something back where it was, and sets aside what is there now. */
export function bringBack({ database }: Store, asideKey: string): Promise<void> {
  const key = keyBeforeAside(asideKey)!;
  return database.change(
    [asideKey, key],
    (wanted, present) =>
      wanted === undefined
        ? {}
        : { ...settingAside(key, present), [key]: wanted, [asideKey]: undefined },
  );
}
