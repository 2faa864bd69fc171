/**
 * Makes the rounds that begin with a replay: one to watch, one that is taken over, or a friend's
 * turn in a match.
 */

import { usesDiscs, withDiscs, withFirmware } from "./cartridges.ts";
import { decodeReplay, LONGEST_MATCH_FRAMES } from "./links/replay.ts";
import { checkSettings } from "./run/settings.ts";
import { fastForwardTo, keyframeOf, returnTo } from "./run/fast_forward.ts";
import { Playback, type Replay } from "./run/playback.ts";
import { Round } from "./run/round.ts";
import { kindTakenOver, type Match, type ReplayedRound } from "./run/round_kind.ts";
import { type Cartridge, EVENT_LENGTH, Run, SETTING_MARK } from "./run/run.ts";
import type { Store } from "./store/store.ts";

export function replayIn({ type, packedReplay }: ReplayedRound | Match): Replay {
  return decodeReplay(packedReplay!, type === "match" ? LONGEST_MATCH_FRAMES : undefined);
}

export async function replayedRound(
  store: Store,
  edition: Cartridge,
  kind: ReplayedRound | Match,
): Promise<Round> {
  const replay = replayIn(kind);
  const cartridge = await withFirmware(edition, replay.genuine);
  checkSettingsIn(replay, cartridge);
  const run = new Run(cartridge, replay.opening, structuredClone(replay.journal));
  const playback = new Playback(run, replay);
  const round = new Round(run, kind, { playback });
  if (kind.type === "match") {
    if (!await playback.seekLastTurn()) round.mismatch.value = "replay";
    return round;
  }
  if (kind.takenOverAtFrame === undefined) return withBackgroundCheck(round, playback);
  await fastForwardTo(run, Math.min(kind.takenOverAtFrame, replay.frames));
  return await takenOver(store, round);
}

/** Makes the round in which the viewer plays on from the present frame of a replay. */
export async function takenOver(store: Store, watched: Round): Promise<Round> {
  const { kind, history, playback } = watched;
  const run = await onOwnDiscs(store, watched.run);
  const taken = kindTakenOver(kind, run.frame);
  const { mismatch } = history;
  return kind.type === "match"
    ? new Round(run, taken, { mismatch, isTouched: true, localSide: run.cue?.side ?? "" })
    : withBackgroundCheck(new Round(run, taken, { mismatch }), playback!);
}

/**
 * Starts a background check that the replay ends as it did for its sender, and flags a mismatch on
 * the round if it does not. The check may finish after the viewer has taken over.
 */
function withBackgroundCheck(round: Round, playback: Playback): Round {
  playback.check().then((isFaithful) => isFaithful || (round.mismatch.value ??= "replay"));
  return round;
}

/** A replay runs on the original disc. Taking it over switches to the user's own stored disc. */
async function onOwnDiscs(store: Store, replayed: Run): Promise<Run> {
  if (!usesDiscs(replayed.cartridge)) return replayed;
  const { cartridge, opening, journal } = replayed;
  const run = new Run(await withDiscs(store, cartridge, journal.inputs), opening, replayed.past());
  returnTo(run, keyframeOf(replayed));
  return run;
}

function checkSettingsIn({ opening, journal }: Replay, { game }: Cartridge): void {
  checkSettings(game, opening.settings);
  for (let at = 0; at < journal.events.length; at += EVENT_LENGTH) {
    const [input, value] = [journal.inputs[journal.events[at + 1]], journal.events[at + 2]];
    if (!input.startsWith(SETTING_MARK)) continue;
    checkSettings(game, { [input.slice(SETTING_MARK.length)]: value });
  }
}
