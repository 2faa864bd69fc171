/** The observations that a player gives the search, and the candidates that it ranks. */

import type { Place } from "./place.ts";
import type { Snapshot } from "./snapshot.ts";

/** The player saw a number, as in "it is 270 now". */
export interface NumberSighting {
  snapshot: Snapshot;
  saw: number;
  /** How many digits were shown, if there were leading zeros. */
  digits?: number;
}

/**
 * The player saw a change, as in "I just lost a life". The value changed by `change` somewhere in
 * these snapshots.
 */
export interface ChangeSighting {
  /** Oldest first. */
  snapshots: Snapshot[];
  /** A change of 0 means that the value stayed the same. */
  change: number;
}

export type Sighting = NumberSighting | ChangeSighting;

export interface Candidate {
  place: Place;
  /** How unlikely this place is, roughly in bits. The lowest cost is the likeliest. */
  cost: number;
}
