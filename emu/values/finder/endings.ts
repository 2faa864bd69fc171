/** Finds the value whose running out ends a game. */

import { changesIn, type GameRecord, SAMPLES_PER_SECOND } from "./games.ts";

/** The page shows a round's result this long after its end, so the score must be final by then. */
export const RESULT_SAMPLES = 2 * SAMPLES_PER_SECOND;
const LEAST_ENDINGS = 2;

/**
 * Whether the game ends when a value reaches 0. That must have ended at least two games, and no
 * game may have gone on afterwards.
 */
export function endsGames(games: GameRecord[], name: string, score: string): boolean {
  let endings = 0;
  for (const game of games) {
    const series = game.values.get(name) ?? [];
    const at = series.findIndex((value, at) => value <= 0 && series[at - 1] > 0);
    if (at < 0) continue;
    const steps = changesIn(series.slice(0, at + 1)).slice(-3);
    if (steps.join() !== "2,1,0") return false;
    const recoversAt = series.findIndex((value, later) => later > at && !(value <= 0));
    const verdict = verdictOn(game, score, at, recoversAt < 0 ? series.length : recoversAt);
    if (verdict === "goes on") return false;
    if (verdict === "ends") endings++;
  }
  return endings >= LEAST_ENDINGS;
}

/**
 * Judges whether a game really ended, given a sign of the end that showed from sample `from` until
 * sample `to`. It ended if the score then stayed the same until the program halted or reset the
 * score.
 */
export function verdictOn(
  { values, halted }: GameRecord,
  score: string,
  from: number,
  to: number,
): "ends" | "goes on" | "unclear" {
  const scores = values.get(score) ?? [];
  const final = scores[from] || 0;
  if (final < scores[from - 1]) return "goes on";
  const shown = scores.slice(from, Math.min(to, from + RESULT_SAMPLES));
  if (shown.some((value) => value < final)) return "goes on";
  const settled = shown.at(-1) || 0;
  const next = scores.slice(from + shown.length).find((value) => (value || 0) !== settled);
  // A score of 0 proves nothing, since a reset would leave it unchanged.
  if (next !== undefined) return next < settled ? "ends" : settled ? "goes on" : "unclear";
  return halted ? "ends" : "unclear";
}

/**
 * Whether a value counts down: it fell by 1 more than twice as often as it rose by 1. A position,
 * in contrast, does both about equally.
 */
export function countsDown(games: GameRecord[], name: string): boolean {
  const steps = games.flatMap(({ values }) =>
    changesIn(values.get(name)).map((value, at, all) => value - all[at - 1]).slice(1)
  );
  const [falls, rises] = [-1, 1].map((step) => steps.filter((each) => each === step).length);
  return falls > 2 * rises;
}
