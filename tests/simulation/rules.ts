/** What users have been promised and have earned, noted apart from the product, and the three rules. */

import assert from "node:assert/strict";
import { bestLine } from "../../player/best_line.ts";
import { progressIn } from "../../player/home/progress.ts";
import { readLink } from "../../player/links/link.ts";
import { replayIn } from "../../player/replayed_round.ts";
import { today } from "../../player/run/daily.ts";
import { DATABASE_KEYS, roundOf } from "../../player/store/keys.ts";
import { reopen } from "../../player/store/reopen.ts";
import { MOST_LEFT_ROUNDS, roundWithId } from "../../player/store/round_list.ts";
import { listSaves } from "../../player/store/slots.ts";
import { keptFor } from "../../player/store/kept_memory.ts";
import { readGame } from "../../player/store/stored_game.ts";
import { NEW, SCORE } from "./duel.ts";

/** A playing as text: its seed, then each key with its frame. A later moment only adds to it. */
export function playingOf({ opening, journal: { inputs, events } }) {
  let text = `${opening.seed}:`;
  for (let at = 0; at < events.length; at += 3) {
    const key = inputs[events[at + 1]];
    if (key.length === 1 && events[at + 2]) text += `${key}@${events[at]} `;
  }
  return text;
}

/** What one device has told its user is kept. */
export class Promises {
  /** Each playing, with the number of rounds that had been left when the user left this one. */
  playings = new Map();
  drafts = new Set();
  best = 0;
  /** The user's own settings, as they last chose them here. */
  settings = undefined;
  roundsLeft = 0;

  keep(playing) {
    if (!this.playings.has(playing)) this.playings.set(playing, undefined);
  }

  /** The user has given up everything of a playing that goes beyond `stays`. */
  release(playing, stays = "") {
    for (const each of this.playings.keys()) {
      if (playing.startsWith(each) && !stays.startsWith(each)) this.playings.delete(each);
    }
  }

  /** Saves says that it keeps only the last few rounds that the user has left. */
  noteLeft(playing) {
    this.roundsLeft++;
    for (const [each, leftAt] of this.playings) {
      if (playing.startsWith(each)) this.playings.set(each, this.roundsLeft);
      else if (this.roundsLeft - leftAt >= MOST_LEFT_ROUNDS) this.playings.delete(each);
    }
  }

  #isLeft(playing) {
    return [...this.playings].some(([each, leftAt]) => leftAt && each.startsWith(playing));
  }

  takeIn(other) {
    for (const [playing, leftAt] of other.playings) {
      const isLeftOnBoth = leftAt !== undefined && this.#isLeft(playing);
      if (!isLeftOnBoth) this.playings.set(playing, undefined);
    }
    for (const draft of other.drafts) this.drafts.add(draft);
    this.best = Math.max(this.best, other.best);
    this.settings ??= other.settings;
  }
}

/** Whether all of a round's points came from this player's keys, going by its link and its keys. */
export function isOwnWork({ kind, run }) {
  if (kind.type === "match" || (kind.type === "situation" && kind.name === "ahead")) return false;
  if (kind.type !== "replay") return true;
  const scoredAt = [...playingOf(run).matchAll(new RegExp(`${SCORE}@(\\d+)`, "g"))];
  return scoredAt.every(([, frame]) => frame >= kind.takenOverAtFrame);
}

const reopened = new Map();

/** Every save that the page offers, really opened. */
export async function savesOn({ store }) {
  const { rounds } = await readGame(store, "duel");
  const rows = (await listSaves(store, NEW)).filter(({ type }) => type !== "thing");
  const saves = [];
  for (const { key, content, fault } of rows) {
    assert.equal(fault, undefined);
    if (!content) continue;
    const round = roundWithId(rounds, roundOf(key));
    const name = `${key} ${content.savedAt}`;
    if (!reopened.has(name)) {
      reopened.set(name, playingOf((await reopen(store, NEW, key, round?.recent)).run));
    }
    saves.push({ key, playing: reopened.get(name), isLeft: round?.aside === "left", round });
  }
  return saves;
}

/** Rule 1: nothing that the page called kept has gone. */
export async function checkNothingIsLost(device, saves) {
  const { store, promises } = device;
  const { results, settings, rounds } = await readGame(store, "duel");
  const found = saves.map(({ playing }) => playing);
  for (const { outcome, replay } of results.records) {
    if (outcome) found.push(playingOf(replayIn(await readLink(replay))));
  }
  for (const playing of promises.playings.keys()) {
    assert.ok(found.some((each) => each.startsWith(playing)), `lost the playing ${playing}`);
  }
  const draft = await store.database.read(DATABASE_KEYS.draft("duel"));
  for (const text of promises.drafts) {
    assert.ok([draft.text, ...draft.earlier].includes(text), `lost the draft ${text}`);
  }
  assert.deepEqual(settings?.values, promises.settings, "the settings that were chosen");
  const links = rounds.saved.filter(({ aside }) => !aside).map(({ link }) =>
    /match=\w+/.exec(link)?.[0] ?? link
  );
  assert.deepEqual(links, [...new Set(links)], "each link, and each match, goes on with one round");
}

/** Rule 2: a best score was played for, and every place that shows it agrees. */
export async function checkBest(device, earned) {
  const stored = await readGame(device.store, "duel");
  const { best } = await progressIn(stored, "best", today());
  assert.ok(best === 0 || earned.has(best), `${best} was not played for`);
  assert.ok(best >= device.promises.best, `the best of ${device.promises.best} fell to ${best}`);
  assert.equal(keptFor(NEW.game, stored).best ?? 0, best, "the high score of the next round");
  assert.ok(best === 0 || stored.results.records.some((each) => each.best === best), "Records");
  device.promises.best = best;
}

/** Rule 2, for a tab that has just shown something. */
export function checkBestShown({ session, round, run }, best, isJustOpened) {
  if (round.result.value) {
    const { text, isNewBest } = bestLine(session);
    const shown = isNewBest ? round.score : Number(/Best (\d+)/.exec(text)?.[1] ?? 0);
    assert.equal(shown, best, `the card says "${text}"`);
    assert.ok(!isNewBest || isOwnWork(round), "a new best that was not played for");
  } else if (isJustOpened && round.phase.value === "playing" && isOwnWork(round)) {
    assert.equal(run.read("best"), Math.max(best, round.score), "the machine's high score");
  }
}

/** Rule 3: a link plays what its sender played, or a warning stays for the whole round. */
export function checkLinkIsFaithful({ round, run }, sent) {
  const { kind } = round;
  if (round.mismatch.value) return;
  if (kind.program.edition) assert.equal(run.cartridge.edition, kind.program.edition);
  if (!sent) return;
  assert.equal(run.cartridge.edition, sent.edition);
  if (kind.type === "course") assert.equal(run.read("drawn"), sent.drawn);
  else assert.ok(playingOf(run).startsWith(sent.playing), "the sender's keys");
}
