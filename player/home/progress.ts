/** Works out what the home page shows for a game that has been played on this device. */

import { readLink } from "../links/link.ts";
import { streakOf } from "../run/daily.ts";
import { bestOf } from "../store/records.ts";
import type { StoredGame } from "../store/stored_game.ts";

export interface Progress {
  /** The fragment that resumes the user's own game or a match, whichever was played last. */
  continueLink?: string;
  best: number;
  /** The best score on today's course. */
  todaysScore?: number;
  /** The fragment of a round of today's course that is half played. */
  todaysLink?: string;
  streak: number;
}

export async function progressIn(
  { rounds, results }: StoredGame,
  bestName: string | undefined,
  today: string,
): Promise<Progress> {
  const progress: Progress = {
    best: bestOf(results, bestName),
    todaysScore: results.days[today],
    streak: streakOf(results.days, today),
  };
  const unfinished = rounds.saved.filter(({ aside, isOver }) => !aside && !isOver);
  for (const { link } of unfinished.sort((a, b) => b.savedAt - a.savedAt)) {
    const kind = await readLink(link).catch(() => undefined);
    if (kind?.type === "own" || kind?.type === "match") progress.continueLink ??= link;
    if (kind?.type === "course" && kind.day === today) progress.todaysLink ??= link;
  }
  return progress;
}
