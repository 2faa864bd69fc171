/** The links that a round can be shared as. Each names its edition and the engine's revision. */

import { changedSettings } from "../run/game.ts";
import type { Round } from "../run/round.ts";
import type { Course, Match, ReplayedRound, RoundKind } from "../run/round_kind.ts";
import { encodeReplay, LONGEST_MATCH_FRAMES, LONGEST_REPLAY_FRAMES, replayOf } from "./replay.ts";

/** The game with its settings, or whatever the round's own link asked for. */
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

/** The levels that were played. Returns undefined until the game has drawn its seed. */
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

/** The date whose course was played. A round that was not its sender's game was no day's course. */
export function dayOf({ kind, mismatch }: Round): string | undefined {
  return kind.type === "course" && !mismatch.peek() ? kind.day : undefined;
}

/** The score that a challenge set. It counts only if the round is the game that its sender played. */
export function scoreToBeatIn({ kind, mismatch }: Round): number | undefined {
  return kind.type === "course" && !mismatch.peek() ? kind.scoreToBeat : undefined;
}

/** The same levels, with the round's score to beat. A score that was not earned is no challenge. */
export function challengeLink(round: Round): Course | undefined {
  const [course, score] = [courseLink(round), round.score];
  const isFair = round.isScoreEarned || round.run.cartridge.edited;
  if (!course || score === undefined || !isFair) return undefined;
  return { ...course, scoreToBeat: Math.max(Math.floor(score), 0) };
}

/** Returns undefined if nothing has been played, or too much. */
export function replayLink({ run, kind, program, playback }: Round): ReplayedRound | undefined {
  if (playback && kind.type === "replay") return kind;
  if (run.journal.events.length === 0 || run.frame > LONGEST_REPLAY_FRAMES) return undefined;
  return { type: "replay", program, packedReplay: encodeReplay(replayOf(run)) };
}

/** A match so far, for a friend to take the next turn in. Returns undefined if it is too long. */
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
