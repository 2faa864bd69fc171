/** Which games the user has played, and which they have starred. */

import { LOCAL_KEYS } from "./keys.ts";
import { type Store, valuesIn } from "./store.ts";

/** Neither is worth a message of its own: a round's save reports storage that is full or denied. */
function quietly(write: () => void): void {
  try {
    write();
  } catch {
    // What is shown is read back from the store, so it stays true.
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

/** A star that was taken off is kept as 0, so that an import does not put it back. */
export function setFavourite({ local }: Store, game: string, isOn: boolean): void {
  const stars = valuesIn(local.read(LOCAL_KEYS.favourites));
  quietly(() => local.write(LOCAL_KEYS.favourites, { ...stars, [game]: Number(isOn) }));
}
