/**
 * Makes the links by which a round can be shared. Each link names the game's edition and the
 * engine's revision.
 */

import { changedSettings } from "../run/settings.ts";
import type { Round } from "../run/round.ts";
import type { Course, Match, ReplayedRound, RoundKind } from "../run/round_kind.ts";
import { encodeReplay, LONGEST_MATCH_FRAMES, LONGEST_REPLAY_FRAMES, replayOf } from "./replay.ts";

/**
 * A link to the game with the round's settings, or to the course or situation that it came from.
 */
export function gameLink(round: Round): RoundKind {
  const { run, kind, program } = round;
  const settings = changedSettings(run.cartridge.game, run.settings);
  const plainCourse: Course = { type: "course", program, settings };
  switch (kind.type) {
    case "own":
      return Object.keys(settings).length === 0 ? kind : plainCourse;
    case "course":
    case "situation":
      return { ...kind, program, settings };
    case "replay":
      return round.playback ? kind : plainCourse;
    case "match":
      return plainCourse;
  }
}

/** A link to the same levels. Returns undefined until the game has picked its seed. */
export function courseLink(round: Round): Course | undefined {
  const { run: { cartridge: { game }, opening }, history: { course }, program } = round;
  const hasSeedSetting = game.score?.seedSetting !== undefined;
  if (hasSeedSetting && !course) return undefined;
  return {
    type: "course",
    program,
    settings: changedSettings(game, course ?? opening.settings),
    seed: hasSeedSetting ? undefined : opening.seed,
    day: dayOf(round),
  };
}

/** The date of the daily course that was played. A round with a mismatch counts for no date. */
export function dayOf({ kind, mismatch }: Round): string | undefined {
  return kind.type === "course" && !mismatch.peek() ? kind.day : undefined;
}

/**
 * The score that a challenge set. Returns undefined if the round differs from the sender's game.
 */
export function scoreToBeatIn({ kind, mismatch }: Round): number | undefined {
  return kind.type === "course" && !mismatch.peek() ? kind.scoreToBeat : undefined;
}

/** A link to the same levels with this score to beat. Returns undefined for an unearned score. */
export function challengeLink(round: Round): Course | undefined {
  const [course, score] = [courseLink(round), round.score];
  const isFair = round.isScoreEarned || round.run.cartridge.edited;
  if (!course || score === undefined || !isFair) return undefined;
  return { ...course, scoreToBeat: Math.max(Math.floor(score), 0) };
}

/** A link to the round's replay. Returns undefined if the round has no inputs or is too long. */
export function replayLink({ run, kind, program, playback }: Round): ReplayedRound | undefined {
  if (playback && kind.type === "replay") return kind;
  if (run.journal.events.length === 0 || run.frame > LONGEST_REPLAY_FRAMES) return undefined;
  return { type: "replay", program, packedReplay: encodeReplay(replayOf(run)) };
}

/** A link to the match so far, for a friend's turn. Returns undefined if the match is too long. */
export function turnLink({ run, kind, program, playback }: Round): Match | undefined {
  if (kind.type !== "match" || run.frame > LONGEST_MATCH_FRAMES) return undefined;
  if (playback || run.journal.events.length === 0) return kind;
  return { ...kind, program, settings: {}, packedReplay: encodeReplay(replayOf(run)) };
}

/** What one tap on Share sends. Returns undefined for a match that is too long to send. */
export function linkToShare(round: Round): RoundKind | undefined {
  switch (round.kind.type) {
    case "match":
      return turnLink(round);
    case "own":
    case "course":
    case "situation":
    case "replay":
      return round.result.peek() && challengeLink(round) || gameLink(round);
  }
}
