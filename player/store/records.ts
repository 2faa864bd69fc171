/** A game's results: its records, from which the best score comes, and each day's score. */

import type { Game, Values } from "../run/game.ts";
import type { Mark } from "../run/round.ts";

/**
 * A game keeps this many highest-scoring records, and also this many of the most recent records.
 */
const MOST_RECORDS = 50;

export interface RoundRecord {
  /** An unfinished round's record has that round's id, and is updated as the round is played. */
  id: string;
  at: number;
  score?: number;
  /** The score that counts towards the user's best. Absent if the player did not earn it. */
  best?: number;
  /** Absent until the round is finished. */
  outcome?: string;
  won?: boolean;
  marks: Mark[];
  /** The fragments of links to the round's course and to its replay. */
  course?: string;
  replay?: string;
}

export interface Results {
  /** Sorted by score, highest first. Equal scores are sorted newest first. */
  records: RoundRecord[];
  /** The best score of each day's course, by date. */
  days: Values;
  /** High scores by their names in `memory`, from releases that did not store them as records. */
  earlierBests: Values;
}

/** The `memory` name of a game's high score, or of its score if the program keeps no high score. */
export function bestName({ score }: Game): string | undefined {
  return score?.best ?? score?.current;
}

/** The best score, which is 0 if there is none. `name` is the game's `bestName`. */
export function bestOf({ records, earlierBests }: Results, name: string | undefined): number {
  return Math.max(earlierBests[name ?? ""] ?? 0, ...records.map(({ best = 0 }) => best));
}

/**
 * Adds records. It removes any existing record that has the id of an added record, or the id
 * `replaced`.
 */
export function withRecords(results: Results, added: RoundRecord[], replaced?: string): Results {
  const others = results.records.filter(({ id }) =>
    id !== replaced && !added.some((record) => record.id === id)
  );
  const latest = [...added, ...others].sort((a, b) => b.at - a.at);
  const highest = latest.toSorted((a, b) => (b.best ?? 0) - (a.best ?? 0));
  const records = latest
    .filter((record, age) => age < MOST_RECORDS || highest.indexOf(record) < MOST_RECORDS)
    .sort((a, b) => (b.score ?? 0) - (a.score ?? 0));
  return { ...results, records };
}
