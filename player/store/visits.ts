/** Which games the user has played, and which they have starred. */

import { SMALL } from "./keys.ts";
import { type Store, valuesIn } from "./store.ts";

/** Neither is worth a message of its own: a round's save reports storage that is full or denied. */
function quietly(write: () => void): void {
  try {
    write();
  } catch {
    // What is shown is read back from the store, so it stays true.
  }
}

export function notePlayed({ small }: Store, game: string): void {
  const times = valuesIn(small.read(SMALL.played));
  quietly(() => small.write(SMALL.played, { ...times, [game]: Date.now() }));
}

/** When each game was last played. */
export function playedTimes({ small }: Store): Map<string, number> {
  return new Map(Object.entries(valuesIn(small.read(SMALL.played))));
}

export function favouritesIn({ small }: Store): Set<string> {
  const stars = Object.entries(valuesIn(small.read(SMALL.favourites)));
  return new Set(stars.filter(([, star]) => star).map(([game]) => game));
}

/** A star that was taken off is kept as 0, so that an import does not put it back. */
export function setFavourite({ small }: Store, game: string, isOn: boolean): void {
  const stars = valuesIn(small.read(SMALL.favourites));
  quietly(() => small.write(SMALL.favourites, { ...stars, [game]: Number(isOn) }));
}
