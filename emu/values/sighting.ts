/** What a player can tell the search, and what the search weighs. */

import type { Place } from "./place.ts";
import type { Snapshot } from "./snapshot.ts";

/** "It is 270 now." */
export interface NumberSighting {
  snapshot: Snapshot;
  saw: number;
  /** How many digits were shown, if there were leading zeros. */
  digits?: number;
}

/** "I just lost a life." The value made a step of `change` somewhere in these snapshots. */
export interface ChangeSighting {
  /** Oldest first. */
  snapshots: Snapshot[];
  /** With 0, the value stayed the same. */
  change: number;
}

export type Sighting = NumberSighting | ChangeSighting;

export interface Candidate {
  place: Place;
  /** Roughly the bits of surprise if this is the place. The lowest is the likeliest. */
  cost: number;
}
