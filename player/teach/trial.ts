/**
 * Distinguishes the place where a game really keeps a value from places that only hold copies of
 * it. In a replay, each place is overwritten just before the value last changed. The game continues
 * counting from the new number only if that place is the real one.
 */

import type { Steps } from "../../emu/headless.ts";
import { readValue, writeValue } from "../../emu/values/entry.ts";
import { type Address, addressOf, overlap, type Place, RADIX } from "../../emu/values/place.ts";
import type { Variables } from "../../emu/variables.ts";
import type { Past, Replay } from "./past.ts";

/** A score rises, and lives fall by one. */
export type Trend = "rises" | "falls";

export interface Trial {
  language: Variables;
  trend: Trend;
  /** The frame by which the value had last been seen to change. */
  frame: number;
}

export interface Verdict {
  /**
   * The places from which the game continued counting, in their original order. Each is trimmed to
   * the bytes that the game really uses.
   */
  counters: Place[];
  others: Place[];
}

/**
 * A short stretch of play in which a place changed: its first and last frames, and the place's
 * values at those frames.
 */
interface Change {
  start: number;
  end: number;
  before: number;
  after: number;
}

const MOST_TRIED = 24;
/** The round is searched backwards in spans of this length, until some place has changed. */
const SPAN_FRAMES = 1200;
const MOST_SPANS = 5;
/**
 * A place is not taken to be the lives if it falls from more than `MOST_LIVES`, or changes more
 * than `MOST_CHANGES_OF_LIVES` times in a span. It may be a timer.
 */
const MOST_LIVES = 9;
const MOST_CHANGES_OF_LIVES = 6;
/** BASIC can take several frames to read, add to and store a number. */
const LEAD_FRAMES = 20;
const SETTLING_FRAMES = 10;
/** When no carry can be forced, a place is tested by changing it by this much. */
const NUDGE = 3;

export function tryPlaces(past: Past, places: Place[], trial: Trial): Promise<Verdict> {
  return past.experiment((replay) => trying(replay, places, trial));
}

function* trying(replay: Replay, places: Place[], trial: Trial): Steps<Verdict> {
  // A count of kills can equal a tenth of the score for a while, and would pass the trial. So a
  // scaled place is tried only if the likeliest place is scaled too, or shares its bytes.
  const [likeliest] = places;
  const tried = places.filter((place) =>
    !isScaled(place) || isScaled(likeliest) || overlap(place, likeliest)
  )
    .slice(0, MOST_TRIED);
  const changes = yield* lastChanges(replay, tried, trial);
  const counters = new Map<Place, Place>();
  const carrying: Place[] = [];
  for (const [place, change] of changes) {
    for (const form of formsOf(place, change)) {
      if (!(yield* countsOn(replay, trial.language, form, change))) continue;
      counters.set(place, form);
      if (carryingMark(form, change) !== undefined) carrying.push(form);
      break;
    }
  }
  // A small number reads the same in several forms. If one form survived a carry, that is the true
  // form, and the other forms of the same bytes are rejected.
  const isMisread = (form: Place): boolean =>
    !carrying.includes(form) && carrying.some((other) => overlap(form, other));
  const confirmed = [...counters.values()].filter((form) => !isMisread(form));
  return {
    counters: [...new Map(confirmed.map((form) => [JSON.stringify(form), form])).values()],
    others: places.filter((place) => !confirmed.includes(counters.get(place)!)),
  };
}

/** Finds each place's last change. A place that did not change as the value should is left out. */
function* lastChanges(replay: Replay, places: Place[], trial: Trial): Steps<Map<Place, Change>> {
  const { copy } = replay;
  const read = (): number[] => places.map((each) => readValue(copy.machine, trial.language, each));
  const changes = new Map<Place, Change>();
  let last = Math.min(trial.frame + SETTLING_FRAMES, replay.lastFrame);
  for (let span = 0; span < MOST_SPANS && changes.size === 0; span++) {
    yield* replay.seek(last - SPAN_FRAMES);
    const first = copy.frame;
    const readings = [read()];
    while (copy.frame < last) {
      yield* replay.runTo(copy.frame + 1);
      readings.push(read());
    }
    for (const [index, place] of places.entries()) {
      const change = lastChangeIn(readings.map((values) => values[index]), trial.trend);
      if (!change) continue;
      const [before, after] = [change.before, change.after].map((value) => stored(value, place));
      changes.set(place, { start: first + change.start, end: first + change.end, before, after });
    }
    if (first > last - SPAN_FRAMES) break;
    last = first + SETTLING_FRAMES;
  }
  return changes;
}

/** `values` has an entry for each frame, and the change's frames are indexes into it. */
function lastChangeIn(values: number[], trend: Trend): Change | undefined {
  const isStep = (to: number, from: number): boolean =>
    trend === "rises" ? to > from : to === from - 1 && from <= MOST_LIVES;
  const count = values.filter((value, at) => at > 0 && !Object.is(value, values[at - 1])).length;
  if (trend === "falls" && count > MOST_CHANGES_OF_LIVES) return undefined;
  for (let at = values.length - 1; at > 0; at--) {
    if (!isStep(values[at], values[at - 1])) continue;
    const start = Math.max(at - LEAD_FRAMES, 0);
    const end = Math.min(at + SETTLING_FRAMES, values.length - 1);
    const [before, after] = [values[start], values[end]];
    // A value that ends where it began has not really changed. It was only swapped out for a
    // moment, as in a two-player game.
    if (Math.abs(after - before) > 0) return { start, end, before, after };
  }
}

function isScaled({ times, plus }: Place): boolean {
  return times !== undefined || plus !== undefined;
}

function stored(value: number, { times = 1, plus = 0 }: Place): number {
  return (value - plus) / times;
}

/**
 * Returns the place, followed by narrower versions that each drop one more of its highest bytes,
 * for as long as the value still fits.
 */
function formsOf(place: Place, { before, after }: Change): Place[] {
  if ("variable" in place) return [place];
  const forms: Address[] = [place];
  const radix = RADIX[place.format ?? "binary"];
  for (
    let bytes = place.bytes - 1;
    bytes > 0 && Math.max(before, after) < radix ** bytes;
    bytes--
  ) {
    const address = Math.min(addressOf(place, 0), addressOf(place, bytes - 1));
    const { order: _, ...unordered } = place;
    forms.push({ ...bytes > 1 ? place : unordered, address, bytes });
  }
  return forms;
}

function* countsOn(
  replay: Replay,
  language: Variables,
  form: Place,
  change: Change,
): Steps<boolean> {
  const { machine } = replay.copy;
  const { times: _times, plus: _plus, ...place } = form;
  const mark = markFor(place, change);
  yield* replay.seek(change.start);
  writeValue(machine, language, place, mark);
  yield* replay.runTo(change.end);
  const gain = readValue(machine, language, place) - mark;
  return Math.abs(gain - (change.after - change.before)) < 1e-6;
}

/**
 * Chooses the number to write for a trial. If possible, it is a number that makes the game carry
 * into the place's highest byte.
 */
function markFor(place: Place, change: Change): number {
  const { before, after } = change;
  const limit = "variable" in place ? Infinity : RADIX[place.format ?? "binary"] ** place.bytes;
  const nudge = Math.max(before, after) + NUDGE < limit ? NUDGE : -NUDGE;
  return carryingMark(place, change) ?? Math.round(before) + nudge;
}

/**
 * A number from which the change makes the game carry into the place's highest byte, if any. That
 * byte starts at 1, since a high score's byte next door would follow the score from 0.
 */
function carryingMark(place: Place, { before, after }: Change): number | undefined {
  if ("variable" in place) return undefined;
  const [gain, unit] = [after - before, RADIX[place.format ?? "binary"] ** (place.bytes - 1)];
  return gain > 0 && gain < unit && after !== 2 * unit ? 2 * unit - gain : undefined;
}
