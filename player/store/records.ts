/** A game's results: its records, from which the best score comes, and each day's score. */

import type { Game, Values } from "../run/game.ts";
import type { Mark } from "../run/round.ts";

/** This many of the best scores are kept, and as many of the latest rounds. */
const MOST_RECORDS = 50;

export interface RoundRecord {
  /** An unfinished round's record has that round's id, and changes as it is played. */
  id: string;
  at: number;
  score?: number;
  /** What the round counts for as a best score. Absent if the player did not earn its score. */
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
  /** The highest score comes first, and the latest of equals. */
  records: RoundRecord[];
  /** The best score of each day's course, by date. */
  days: Values;
  /** High scores, by their names in memory, from releases that kept them apart from the records. */
  earlierBests: Values;
}

/** The name of a game's best score in its memory. A program need not keep one itself. */
export function bestName({ score }: Game): string | undefined {
  return score?.best ?? score?.current;
}

/** The best score, which is 0 if there is none. `name` is the game's `bestName`. */
export function bestOf({ records, earlierBests }: Results, name: string | undefined): number {
  return Math.max(earlierBests[name ?? ""] ?? 0, ...records.map(({ best = 0 }) => best));
}

/** Adds records in place of any that have the same ids, or the id `replaced`. */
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
