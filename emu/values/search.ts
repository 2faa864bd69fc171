/** Finds where a program keeps a value, from what a player saw of it. */

import { numberCandidates } from "./number_candidates.ts";
import { addressOf, ASCII_ZERO, type Place } from "./place.ts";
import type { Candidate, ChangeSighting, Sighting } from "./sighting.ts";
import { changedOffsets, locator, readSnapshot, type Snapshot } from "./snapshot.ts";

export type { Sighting };

const MOST_RESULTS = 50;
/**
 * A common number fits thousands of places, so only this many of the likeliest places are checked
 * against earlier play.
 */
const MOST_RANKED = 4000;

/** The penalties that are added to a `Candidate.cost`, each for a sign that the place is wrong. */
const COSTS = {
  address: 4,
  /** The same bytes have been listed in a likelier form. */
  otherForm: 3,
  neverChanged: 3,
  unreadable: 2,
  /** The value rose and then fell, or fell and then rose. */
  turn: 2,
  /**
   * Besides the step that the player reported, the value made the same step again, or a different
   * step.
   */
  sameStep: 1,
  otherStep: 3,
  /** The value was too large for a count of lives. */
  large: 5,
  /** A byte that goes from 1 to 0 is more often a flag than a last life. */
  flag: 2,
  /** The value did not start from the number at which the last sighting left it. */
  brokenRun: 5,
  /**
   * One of several reported changes was not found. The user may have reported it too soon or too
   * late.
   */
  missedStep: 7,
};

/**
 * Returns the places that fit every sighting, likeliest first. `earlier` has other moments of the
 * same play, oldest first. Those moments rule nothing out, but a value that goes both up and down
 * in them ranks low.
 */
export function search(sightings: Sighting[], earlier: Snapshot[] = []): Place[] {
  const numbers = sightings.filter((each) => "saw" in each);
  const changes = sightings.filter((each) => "change" in each);
  const sighted = sightings.flatMap((each) => "saw" in each ? each.snapshot : each.snapshots);
  if (sighted.length === 0) return [];
  const changed = changedOffsets([...earlier, ...sighted]);
  // A place may miss at most one reported step, so every candidate made one of the first two steps.
  const firstSteps = changes.filter(({ change }) => change !== 0).slice(0, 2);
  const candidates = numbers.length > 0
    ? numberCandidates(numbers, changed)
    : firstSteps.flatMap((each) => changeCandidates(each, changed));
  const ranked = candidates
    .map(({ place, cost }) => ({ place, cost: cost + costOfChanges(place, changes) }))
    .filter(({ cost }) => cost < Infinity).sort(byCost).slice(0, MOST_RANKED)
    .map(({ place, cost }) => ({ place, cost: cost + costOfPast(place, earlier, sighted) }));
  const locate = locator(sighted.at(-1)!);
  return varied(ranked).slice(0, MOST_RESULTS).flatMap(({ place }) => locate(place) ?? []);
}

/** Whether the place made the change that the player reported. */
export function madeStep(place: Place, sighting: ChangeSighting): boolean {
  return costOfChanges(place, [sighting]) < Infinity;
}

/**
 * Returns every variable as a candidate, and each byte that made the change that the player
 * reported.
 */
function changeCandidates({ snapshots, change }: ChangeSighting, changed: number[]): Candidate[] {
  const names = new Set(snapshots.flatMap(({ variables }) => [...variables.keys()]));
  const found: Candidate[] = [...names].map((variable) => ({ place: { variable }, cost: 0 }));
  for (const address of changed) {
    for (let at = 1; at < snapshots.length; at++) {
      const [from, to] = [snapshots[at - 1].ram[address], snapshots[at].ram[address]];
      if (to - from !== change && !wraps(from, to, change)) continue;
      const isText = Math.min(from, to) >= ASCII_ZERO && Math.max(from, to) <= ASCII_ZERO + 9;
      const place: Place = { address, bytes: 1, ...isText && { format: "text" } };
      found.push({ place, cost: COSTS.address + (isText ? 1 : 0) });
      break;
    }
  }
  return found;
}

/** A game that counts spare lives goes from 0 to 255 as the last is lost. */
function wraps(from: number, to: number, change: number): boolean {
  return change === -1 && from === 0 && to === 0xff;
}

/**
 * Returns the cost of a place, given the changes that the player reported. A place may miss one
 * step if several were reported. If it misses any more, the cost is Infinity.
 */
function costOfChanges(place: Place, changes: ChangeSighting[]): number {
  let cost = 0;
  let lastEndValue: number | undefined;
  let mayMiss = changes.filter(({ change }) => change !== 0).length > 1;
  for (const { snapshots, change } of changes) {
    const values = snapshots.map((snapshot) => readSnapshot(snapshot, place));
    if (change === 0) {
      if (values.some((value) => value !== values[0])) return Infinity;
      continue;
    }
    const starts: number[] = [];
    for (let at = 1; at < values.length; at++) {
      const [from, to] = [values[at - 1], values[at]];
      if (to - from === change || wraps(from, to, change)) starts.push(from);
      // A first change from 0 costs little, since it may be the game handing out the lives as it
      // starts.
      else if (!Object.is(from, to)) cost += from || starts.length ? COSTS.otherStep : 1;
    }
    if (starts.length === 0) {
      if (!mayMiss) return Infinity;
      [mayMiss, lastEndValue] = [false, undefined];
      cost += COSTS.missedStep;
      continue;
    }
    const start = lastEndValue !== undefined && starts.includes(lastEndValue)
      ? lastEndValue
      : starts[0];
    cost += COSTS.sameStep * (starts.length - 1);
    if (start > 9) cost += COSTS.large;
    if (lastEndValue === undefined ? start <= 1 && change < 0 : start !== lastEndValue) {
      cost += lastEndValue === undefined ? COSTS.flag : COSTS.brokenRun;
    }
    lastEndValue = start + change;
  }
  return cost;
}

function costOfPast(place: Place, earlier: Snapshot[], sighted: Snapshot[]): number {
  if (earlier.length === 0) return 0;
  const now = readSnapshot(sighted.at(-1)!, place);
  let [cost, last, lastDirection] = [0, NaN, 0];
  let hasChanged = sighted.some((snapshot) => readSnapshot(snapshot, place) !== now);
  for (const value of earlier.map((snapshot) => readSnapshot(snapshot, place))) {
    hasChanged ||= value !== now;
    // An unreadable value is penalised only after a readable value, since at first the program may
    // not have set it up.
    if (Number.isNaN(value) && !Number.isNaN(last)) cost += COSTS.unreadable;
    const direction = Math.sign(value - last);
    if (direction === -lastDirection && direction) cost += COSTS.turn;
    [last, lastDirection] = [value, direction || lastDirection];
  }
  return cost + (hasChanged ? 0 : COSTS.neverChanged);
}

/**
 * Sorts candidates by cost. When the same bytes appear in several forms, each form after the first
 * is moved down, so that the list is varied.
 */
function varied(candidates: Candidate[]): Candidate[] {
  const forms = new Map<string | number, number>();
  const listed = new Set<string>();
  return candidates.sort(byCost).slice(0, 10 * MOST_RESULTS).flatMap(({ place, cost }) => {
    const id = JSON.stringify(place);
    if (listed.has(id)) return [];
    listed.add(id);
    const key = "variable" in place ? place.variable : addressOf(place, 0);
    const before = forms.get(key) ?? 0;
    forms.set(key, before + 1);
    return { place, cost: cost + before * COSTS.otherForm };
  }).sort(byCost);
}

function byCost(a: Candidate, b: Candidate): number {
  return a.cost - b.cost;
}
