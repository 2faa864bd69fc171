/**
 * Tells a value from its copies by experiment. A place is changed in a replay just before the game
 * last added to it. The game counts on from the new number only in the place that it really uses.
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
  /** The places that the game counted on in, cut to the bytes that it uses. Their order is kept. */
  counters: Place[];
  others: Place[];
}

/** A short stretch of play around a change of a place, with what it held at each end. */
interface Change {
  start: number;
  end: number;
  before: number;
  after: number;
}

const MOST_TRIED = 24;
const LOOK_BACK_FRAMES = 1500;
/** BASIC can take several frames to read, add to and store a number. */
const LEAD_FRAMES = 20;
const SETTLING_FRAMES = 10;
/** A place of one byte, or a variable, is changed by this much. */
const NUDGE = 3;

export function tryPlaces(past: Past, places: Place[], trial: Trial): Promise<Verdict> {
  return past.experiment((replay) => trying(replay, places, trial));
}

function* trying(replay: Replay, places: Place[], trial: Trial): Steps<Verdict> {
  // A count of kills can be a tenth of the score for a while, so it never outranks a plain number.
  const tried = places.filter((place) => !isScaled(place) || isScaled(places[0]))
    .slice(0, MOST_TRIED);
  const changes = yield* lastChanges(replay, tried, trial);
  const counters = new Map<Place, Place>();
  for (const [index, place] of tried.entries()) {
    const change = changes[index];
    for (const form of change ? formsOf(place, change) : []) {
      if (!(yield* countsOn(replay, trial.language, form, change!))) continue;
      counters.set(place, form);
      break;
    }
  }
  // One byte reads the same in several forms. A carry out of it shows which is the true one.
  const carrying = [...counters.values()].filter((form) => "bytes" in form && form.bytes > 1);
  const isMisread = (form: Place): boolean =>
    !carrying.includes(form) && carrying.some((other) => overlap(form, other));
  const confirmed = [...counters.values()].filter((form) => !isMisread(form));
  return {
    counters: [...new Map(confirmed.map((form) => [JSON.stringify(form), form])).values()],
    others: places.filter((place) => !confirmed.includes(counters.get(place)!)),
  };
}

function* lastChanges(
  replay: Replay,
  places: Place[],
  { language, trend, frame }: Trial,
): Steps<(Change | undefined)[]> {
  const { copy } = replay;
  const last = Math.min(frame + SETTLING_FRAMES, replay.lastFrame);
  yield* replay.seek(last - LOOK_BACK_FRAMES);
  const first = copy.frame;
  const series = places.map((): number[] => []);
  while (true) {
    places.forEach((place, index) => series[index].push(readValue(copy.machine, language, place)));
    if (copy.frame >= last) break;
    yield* replay.runTo(copy.frame + 1);
  }
  return series.map((values, index) => {
    const isStep = (to: number, from: number): boolean =>
      trend === "rises" ? to > from : to === from - 1;
    const at = values.findLastIndex((value, at) => isStep(value, values[at - 1]));
    if (at < 0) return undefined;
    const start = Math.max(at - LEAD_FRAMES, 0);
    const end = Math.min(at + SETTLING_FRAMES, values.length - 1);
    const [before, after] = [start, end].map((each) => stored(values[each], places[index]));
    const hasMoved = Math.abs(after - before) > 0;
    return hasMoved ? { start: first + start, end: first + end, before, after } : undefined;
  });
}

function isScaled({ times, plus }: Place): boolean {
  return times !== undefined || plus !== undefined;
}

function stored(value: number, { times = 1, plus = 0 }: Place): number {
  return (value - plus) / times;
}

/** The place, and then the same without each of its highest bytes, while the value still fits. */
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

/** The number to put in. Where it can, it makes the game carry into the place's highest byte. */
function markFor(place: Place, { before, after }: Change): number {
  const nudged = Math.round(before) + NUDGE;
  if ("variable" in place) return nudged;
  const radix = RADIX[place.format ?? "binary"];
  const gain = after - before;
  const carrying = radix ** (place.bytes - 1) - gain;
  if (gain > 0 && place.bytes > 1 && carrying >= 0 && carrying !== before) return carrying;
  return nudged + Math.max(gain, 0) < radix ** place.bytes ? nudged : before - NUDGE;
}
