/** Stores which games the user has played, and which they have starred. */

import { LOCAL_KEYS } from "./keys.ts";
import { type Store, valuesIn } from "./store.ts";

/** Ignores a failed write. Saving a round already tells the user when storage is full or denied. */
function quietly(write: () => void): void {
  try {
    write();
  } catch {
    // The page reads these values back from the store, so it never shows a write that failed.
  }
}

export function notePlayed({ local }: Store, game: string): void {
  const times = valuesIn(local.read(LOCAL_KEYS.played));
  quietly(() => local.write(LOCAL_KEYS.played, { ...times, [game]: Date.now() }));
}

/** When each game was last played. */
export function playedTimes({ local }: Store): Map<string, number> {
  return new Map(Object.entries(valuesIn(local.read(LOCAL_KEYS.played))));
}

export function favouritesIn({ local }: Store): Set<string> {
  const stars = Object.entries(valuesIn(local.read(LOCAL_KEYS.favourites)));
  return new Set(stars.filter(([, star]) => star).map(([game]) => game));
}

/** A star that the user removes is stored as 0, so that an import does not put it back. */
export function setFavourite({ local }: Store, game: string, isOn: boolean): void {
  const stars = valuesIn(local.read(LOCAL_KEYS.favourites));
  quietly(() => local.write(LOCAL_KEYS.favourites, { ...stars, [game]: Number(isOn) }));
}
