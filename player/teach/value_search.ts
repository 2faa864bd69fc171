/**
 * Searches for a value, such as the score, and narrows the search each time that the user reports
 * it.
 */

import { overlap, type Place } from "../../emu/values/place.ts";
import { madeStep, search, type Sighting } from "../../emu/values/search.ts";
import type { ChangeSighting, NumberSighting } from "../../emu/values/sighting.ts";
import { readSnapshot, type Snapshot, snapshotOf } from "../../emu/values/snapshot.ts";
import type { Variables } from "../../emu/variables.ts";
import type { Moment } from "./moment.ts";
import type { Past } from "./past.ts";
import { type Trend, tryPlaces } from "./trial.ts";

/** A life may have been lost up to this long before the user reports it. */
const LOSS_FRAMES = 500;
const LATE_LOSS_FRAMES = 600;
const FRAMES_PER_FOLLOW = 100;
const FRAMES_PER_LOSS_SNAPSHOT = 25;
/**
 * A typed number may be this many frames out of date, since the screen lags memory and the user
 * lags the screen.
 */
const LONGEST_READING_FRAMES = 100;
const READING_STEP_FRAMES = 20;
/**
 * How much earlier play is used to rank the candidates. It helps because a real score seldom falls,
 * and real lives seldom change.
 */
const HISTORY = { frames: 3000, snapshots: 12 };

/**
 * Why a candidate may be wrong. There are "too few sightings" while many places could fit them. Its
 * "form" is in doubt while the number is small enough to read the same in several forms. It may be
 * a "flag" if it has only gone from 1 to 0.
 */
export type Doubt = "too few sightings" | "form" | "flag";

interface Loss {
  past: Past;
  sighting: ChangeSighting;
  /** The frame at which the user reported the loss. */
  frame: number;
  /** The frame of the last snapshot. */
  until: number;
}

export class ValueSearch {
  readonly sightings: Sighting[] = [];
  /** The places that may hold the value, the likeliest first. */
  candidates: Place[] = [];
  /** How many candidates, at the start of the list, `tryPlaces` has confirmed. */
  counters = 0;
  #lastLoss: Loss | undefined;
  #history: Snapshot[] = [];
  /**
   * For each number that the user typed, the snapshots from shortly before it was typed, the latest
   * first.
   */
  readonly #justBefore = new Map<Sighting, Snapshot[]>();

  constructor(readonly language: Variables, readonly trend: Trend) {}

  /** Why the likeliest candidate cannot be relied on yet, or undefined if it can. */
  get doubt(): Doubt | undefined {
    const { sightings, candidates: [best, ...others] } = this;
    const numbers = sightings.flatMap((sighting) => "saw" in sighting ? sighting.saw : []);
    const losses = sightings.filter((each) => "change" in each && madeStep(best, each)).length;
    // Timers fall by one too, so reported losses alone are not enough unless `tryPlaces` has
    // confirmed a candidate.
    const isUntried = numbers.length === 0 && this.counters === 0;
    if (new Set(numbers).size + losses < 2 || isUntried) return "too few sightings";
    const rivals = this.counters > 0 ? others.slice(0, this.counters - 1) : others;
    if (losses === 0) return rivals.some((other) => isOtherForm(best, other)) ? "form" : undefined;
    return this.#largestSeen(best) < 2 ? "flag" : undefined;
  }

  #largestSeen(place: Place): number {
    const snapshots = this.sightings.flatMap((each) =>
      "saw" in each ? each.snapshot : each.snapshots
    );
    return Math.max(...snapshots.map((snapshot) => readSnapshot(snapshot, place) || 0));
  }

  /**
   * Adds a number that the user saw. `typed` is the digits as the screen shows them. Resolves to
   * whether any place held that number.
   */
  async addNumber(past: Past, { frame, snapshot }: Moment, typed: string): Promise<boolean> {
    // Only leading zeros reveal how many digits the number can have.
    const digits = /^0./.test(typed) ? typed.length : undefined;
    const sighting: NumberSighting = { snapshot, saw: Number(typed), digits };
    const every = READING_STEP_FRAMES;
    const before = await this.#snapshots(
      past,
      frame - LONGEST_READING_FRAMES,
      frame - every,
      every,
    );
    this.#justBefore.set(sighting, before.reverse());
    if (await this.#add(past, sighting, frame, frame)) return true;
    this.#justBefore.delete(sighting);
    return false;
  }

  /**
   * Adds the loss of a life, which the user reported at `frame`. Resolves to whether any place fell
   * by one.
   */
  async addLoss(past: Past, frame: number): Promise<boolean> {
    const last = this.#lastLoss?.past === past && this.#lastLoss.frame < frame
      ? this.#lastLoss.frame
      : 0;
    const [from, until] = [Math.max(frame - LOSS_FRAMES, last), past.run.frame];
    const snapshots = [
      ...await this.#snapshots(past, from, from, 1),
      ...await this.#lossSnapshots(past, from, until),
    ];
    const sighting = { snapshots, change: -1 };
    if (!await this.#add(past, sighting, from, until)) return false;
    this.#lastLoss = { past, sighting, frame, until };
    return true;
  }

  /**
   * Call now and then as play goes on, so that the search still sees a life that the game subtracts
   * after the user has reported it.
   */
  async followLoss(): Promise<void> {
    const loss = this.#lastLoss;
    if (!loss || loss.until >= loss.frame + LATE_LOSS_FRAMES) return;
    if (loss.past.run.frame < loss.until + FRAMES_PER_FOLLOW) return;
    await this.#widenLastLoss();
    const places = search(this.sightings, this.#history);
    if (places.length > 0) await this.#rank(loss.past, places, loss.until);
  }

  /**
   * Extends the last loss to later frames, since some games subtract a life only as the next life
   * begins.
   */
  async #widenLastLoss(): Promise<void> {
    if (!this.#lastLoss) return;
    const { past, sighting, frame, until } = this.#lastLoss;
    const to = Math.min(past.run.frame, frame + LATE_LOSS_FRAMES);
    // There is nothing to add if the round has not advanced, or has been rewound.
    if (to <= until) return;
    this.#lastLoss.until = to;
    sighting.snapshots.push(...await this.#lossSnapshots(past, until, to));
  }

  #lossSnapshots(past: Past, after: number, to: number): Promise<Snapshot[]> {
    return this.#snapshots(past, after + 1, to, FRAMES_PER_LOSS_SNAPSHOT);
  }

  /**
   * Adds a sighting that runs from the frame `start` to `end`. If no place fits the sighting, it is
   * treated as a mistake and ignored.
   */
  async #add(past: Past, sighting: Sighting, start: number, end: number): Promise<boolean> {
    await this.#widenLastLoss();
    const from = Math.max(start - HISTORY.frames, 0);
    const every = Math.ceil((start - from + 1) / HISTORY.snapshots);
    const history = await this.#snapshots(past, from, start, every);
    const places = this.#searchAllowingForDelay([...this.sightings, sighting], history);
    if (places.length === 0) return false;
    await this.#rank(past, places, end);
    this.sightings.push(sighting);
    this.#history = history;
    return true;
  }

  /**
   * Runs the search. If no place fits, a number may have changed before the user finished typing
   * it, so each sighting in turn is tried at slightly earlier frames.
   */
  #searchAllowingForDelay(sightings: Sighting[], history: Snapshot[]): Place[] {
    const exact = search(sightings, history);
    if (exact.length > 0) return exact;
    for (const late of sightings.toReversed()) {
      for (const snapshot of this.#justBefore.get(late) ?? []) {
        const moved = sightings.map((each) => each === late ? { ...each, snapshot } : each);
        const places = search(moved, history);
        if (places.length === 0) continue;
        Object.assign(late, { snapshot });
        return places;
      }
    }
    return [];
  }

  async #rank(past: Past, places: Place[], frame: number): Promise<void> {
    const { language, trend } = this;
    const { counters, others } = await tryPlaces(past, places, { language, trend, frame });
    this.candidates = [...counters, ...others];
    this.counters = counters.length;
  }

  #snapshots(past: Past, from: number, to: number, every: number): Promise<Snapshot[]> {
    return past.visit({ from, to, every }, ({ machine }) => snapshotOf(machine, this.language));
  }
}

function isOtherForm(a: Place, b: Place): boolean {
  return "address" in a && "address" in b && a.format !== b.format && overlap(a, b);
}
