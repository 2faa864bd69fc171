/** Finds the keys that a program reads at one moment: those that change its path or its screen. */

import { grouped } from "../grouped.ts";
import type { Steps } from "../headless.ts";
import { keyNames } from "../keys.ts";
import type { MachineSpec } from "../machine.ts";
import { type Control, controlOf, isSpecific, LIKELY_KEYS } from "./control.ts";
import { hasEffect, type Trial, Trials } from "./trials.ts";
import type { KeyReads, Moment, Walker } from "./walker.ts";

export interface Scene {
  moment: Moment;
  /** How long a press must last to be noticed. */
  holdFrames: number;
  controls: Control[];
  /** True if the program can detect two keys held together. */
  seesChords: boolean;
  /** True if the program takes typed text here. The scene then has no controls. */
  takesTyping: boolean;
  /**
   * The branches and statements, called places, that ran here. A game's main loop runs more of them
   * than a menu does.
   */
  reached: ReadonlySet<number>;
  text: string[];
}

/**
 * These keys are left out when the program reads keys through the firmware. There they would stop
 * BASIC, or change the characters that other keys type.
 */
const KEYS_THAT_UPSET_FIRMWARE = ["ESCAPE", "CAPS"];

const SURVEY_FRAMES = 40;
const LEAST_HOLD_FRAMES = 7;
/**
 * The wait after a press is short for a program that scans the keys, since it acts while the key is
 * down.
 */
const REST_AFTER_SCAN_FRAMES = 3;
const KEYS_PER_GROUP = 8;
/** Keys that seem to do the same each get a longer trial, if there are at most this many. */
const MOST_LONGER_TRIALS = 16;
const LEAST_TYPING_KEYS = 25;
const MOST_PLACES_DURING_BASIC_INPUT = 5;
const LARGEST_TYPED_SHARE = 0.02;
/** A blinking cursor changes no more of the screen than this. */
const STILL_SHARE = 0.002;
const NEARLY_ALL = 0.8;

/** What earlier calls of `studyScene` have found, which makes the next call quicker. */
export class StudyCache {
  /** The keys that the program has read. */
  readonly keys = new Set<string>();
  /**
   * The code paths that many keys share, and on which a longer run showed no difference between
   * them.
   */
  readonly sharedPaths = new Set<number>();
  /** The scenes in which the program read keys, each with how many places its loop had. */
  readonly loops: { scene: Scene; loopSize: number }[] = [];
}

/** Finds the keys that work in the machine's present state, and then restores that state. */
export function studyScene(walker: Walker, cache: StudyCache): Steps<Scene> {
  const moment = walker.mark();
  return walker.unobserved(moment, study(walker, moment, cache));
}

function* study(walker: Walker, moment: Moment, cache: StudyCache): Steps<Scene> {
  const known = [...cache.keys];
  const { spec } = walker.machine;
  const text = walker.machine.screenText();
  const gapFrames = yield* longestGapInReading(walker);
  const { reads } = walker;
  const idlePlaces = walker.coverage.take();
  // If no key read was seen, the program may be taking keys from the firmware's memory.
  const isDirect = !reads.takesCharacters && gapFrames > 0;
  const seesChords = isDirect && (reads.scans || !asksForAny(spec, reads.named));
  const holdFrames = Math.max(gapFrames + 3, LEAST_HOLD_FRAMES);
  const isScanOnly = seesChords && reads.scans;
  const restFrames = isScanOnly ? REST_AFTER_SCAN_FRAMES : holdFrames + 3;
  let trials = new Trials(walker, moment, holdFrames, restFrames);
  yield* trials.runUntouched(idlePlaces);

  const all = keysToTry(spec, reads, isDirect);
  const offered = keysOffered(text);
  const likely = all.filter((key) => [...known, ...offered, ...LIKELY_KEYS].includes(key));
  const sceneWith = (controls: Control[] | undefined): Scene => ({
    moment,
    holdFrames: trials.holdFrames,
    controls: controls ?? [],
    seesChords,
    takesTyping: !controls,
    reached: trials.reached,
    text,
  });
  const earlier = cache.loops.findLast(({ scene, loopSize }) =>
    scene.seesChords === seesChords && idlePlaces.length >= NEARLY_ALL * loopSize &&
    idlePlaces.every((place) => scene.reached.has(place))
  )?.scene;
  if (isScanOnly && earlier?.controls.every(isSpecific)) {
    // One trial of all the other keys confirms that this loop's keys are the same as before.
    const others = all.filter((key) => !earlier.controls.some(({ keys }) => keys.includes(key)));
    if (!hasEffect(yield* trials.hold(others))) {
      return { ...sceneWith([...earlier.controls]), reached: earlier.reached };
    }
  }

  let found: Trial[] = [];
  const isFamiliar = earlier && wordsIn(earlier) === wordsIn({ text }) &&
    (!seesChords || !earlier.controls.every(isSpecific));
  const asBefore = isFamiliar && (yield* tryAsBefore(trials, all, earlier));
  if (asBefore) found = asBefore;
  else if (isScanOnly) found = yield* tryInGroups(trials, all, known);
  else if (gapFrames > 0 || (yield* trySingly(trials, likely)).length > 0) {
    found = yield* trySingly(trials, all);
  }
  const isSlow = found.length === 0 && gapFrames > 0 && reads.named.size === 0;
  if (isSlow) {
    // Longer presses are tried, since a title screen may scan the keys every frame but seldom act
    // on them.
    trials = new Trials(walker, moment, SURVEY_FRAMES, SURVEY_FRAMES / 2);
    yield* trials.runUntouched(idlePlaces);
    found = isScanOnly ? yield* tryInGroups(trials, all, []) : yield* trySingly(trials, likely);
  }
  if (isTyping(found, trials)) return sceneWith(undefined);
  let controls = yield* controlsAmong(found, trials, offered, cache.sharedPaths);
  // Only a line editor treats DEL and the left arrow alike. This finds one that does not echo what
  // is typed, which `isTyping` would miss.
  const isEditing = controls.some((control) =>
    isSpecific(control) && ["DELETE", "LEFT"].every((key) => control.keys.includes(key))
  );
  if (isEditing || controls.filter(isSpecific).length >= LEAST_TYPING_KEYS) {
    return sceneWith(undefined);
  }
  if (isScanOnly) controls = withoutDecoding(controls).flatMap(withDirectionsApart);
  for (const key of singledOut(spec, new Set([...reads.named.keys(), ...trials.named]))) {
    if (!controls.some(({ keys }) => keys.includes(key))) controls.push(controlOf(key));
  }
  const scene = sceneWith(controls);
  // While the firmware waits for a key, none of the program runs. All such scenes look alike, so
  // they are not cached.
  if (!isSlow && gapFrames > 0 && idlePlaces.length > 0) {
    cache.loops.push({ scene: { ...scene, controls: [...controls] }, loopSize: idlePlaces.length });
  }
  return scene;
}

export function wordsIn({ text }: Pick<Scene, "text">): string {
  return text.join().replace(/[^a-z]/gi, "");
}

/**
 * Returns the longest gap between key reads, which a press must outlast, or 0 if no key is read.
 */
function* longestGapInReading(walker: Walker): Steps<number> {
  const start = walker.frames;
  let longest = 0;
  walker.forgetReads();
  walker.coverage.take();
  for (let last = start; walker.frames < start + SURVEY_FRAMES;) {
    const { scans, takesCharacters } = walker.reads;
    // A scan in every frame needs no further survey. Other reads may be spread through a slow loop.
    if (scans && !takesCharacters && longest === 1 && last === start + LEAST_HOLD_FRAMES) break;
    yield* walker.run(1);
    if (walker.reads.lastFrame < last) continue;
    longest = Math.max(longest, walker.frames - last);
    last = walker.frames;
  }
  return Math.max(longest, ...[...walker.reads.named.values()].map((frame) => frame - start));
}

function keysToTry(spec: MachineSpec, { named, scans }: KeyReads, isDirect: boolean): string[] {
  return keyNames(spec).filter((key) =>
    named.has(key) || (isDirect ? scans : !KEYS_THAT_UPSET_FIRMWARE.includes(key))
  );
}

type NamedKeys = Pick<Set<string>, "has" | "size">;

/** A program that asks about nearly every key in turn is waiting for any key. */
function asksForAny(spec: MachineSpec, named: NamedKeys): boolean {
  return named.size >= NEARLY_ALL * keyNames(spec).length;
}

/** Returns the keys that the program tested individually, and not as part of "any key". */
export function singledOut(spec: MachineSpec, named: NamedKeys): string[] {
  if (asksForAny(spec, named)) return [];
  // The firmware reads a whole joystick at once, which does not show which directions matter.
  const isWholeStick = named.has("FIRE2") && named.has("JOY_UP");
  return keyNames(spec).filter((key) =>
    named.has(key) && !(isWholeStick && /^(JOY|FIRE)/.test(key))
  );
}

/** A question such as "Speed (S/F)?" offers its answers as lone letters and digits. */
export function keysOffered(text: string[]): string[] {
  return text.join(" ").toUpperCase().match(/(?<![\w'])[A-Z\d](?!\w)/g) ?? [];
}

function* trySingly(trials: Trials, keys: string[]): Steps<Trial[]> {
  const found: Trial[] = [];
  for (const key of keys) {
    const trial = yield* trials.hold([key]);
    if (hasEffect(trial)) found.push(trial);
    if (isTyping(found, trials)) break;
  }
  return found;
}

/**
 * In a loop that has been seen before, most keys did the same. This tries just one of those, and
 * each of the other keys singly. It returns undefined if the program now treats the keys
 * differently.
 */
function* tryAsBefore(trials: Trials, all: string[], before: Scene): Steps<Trial[] | undefined> {
  const anyKey = before.controls.find(({ keys }) => 2 * keys.length > all.length);
  const alike = anyKey?.keys ??
    all.filter((key) => !before.controls.some(({ keys }) => keys.includes(key)));
  if (2 * alike.length < all.length) return;
  const one = yield* trials.hold([alike[alike.length >> 1]]);
  const isNew = [...trials.reached].some((place) => !before.reached.has(place));
  if (isNew || hasEffect(one) !== (anyKey !== undefined)) return;
  const found = yield* trySingly(trials, all.filter((key) => !alike.includes(key)));
  const standsOut = (key: string): boolean =>
    found.some(({ keys, path, effect }) =>
      keys[0] === key && (path !== one.path || effect !== one.effect)
    );
  if (!before.controls.filter(isSpecific).every(({ keys }) => keys.every(standsOut))) return;
  return [...found, ...anyKey ? alike.map((key) => ({ ...one, keys: [key] })) : []];
}

/** Most keys do nothing, and one trial can show that for many of them at once. */
export function* tryInGroups(trials: Trials, all: string[], known: string[]): Steps<Trial[]> {
  const found = yield* trySingly(trials, all.filter((key) => known.includes(key)));
  const others = all.filter((key) => !known.includes(key));
  const together = yield* trials.hold(others);
  if (!hasEffect(together)) return found;
  const groups: Trial[] = [];
  for (let first = 0; first < others.length; first += KEYS_PER_GROUP) {
    groups.push(yield* trials.hold(others.slice(first, first + KEYS_PER_GROUP)));
  }
  const alike = largestOf([...grouped(groups, ({ path }) => path).values()]);
  const one = yield* trials.hold(alike[0].keys.slice(-1));
  // If most groups take the same path as a single key, the program is only asking whether any key
  // is down, and that key's result serves for them all. The exception is a program that picks one
  // key out of those that are down. It takes that path for all keys together too, and changes
  // nothing.
  const isAnyKey = 2 * alike.length > groups.length && one.path !== 0 &&
    one.path === alike[0].path &&
    (together.path !== one.path || trials.motion > STILL_SHARE || one.isBusy);
  for (const group of groups.filter(hasEffect)) {
    if (isAnyKey && alike.includes(group)) {
      found.push(...group.keys.map((key) => ({ ...one, keys: [key] })));
    } else if (!isTyping(found, trials)) found.push(...yield* trySingly(trials, group.keys));
  }
  return found;
}

function largestOf<Item>(lists: Item[][]): Item[] {
  return lists.reduce((best, list) => list.length > best.length ? list : best);
}

/**
 * Whether the program is taking typed text: many keys each make a different small mark on a still
 * screen.
 */
function isTyping(found: Trial[], { motion, reached }: Trials): boolean {
  if (found.length < LEAST_TYPING_KEYS) return false;
  // A moving screen means play, unless almost none of the program ran. That is BASIC's INPUT, whose
  // prompt may still be appearing.
  if (motion > STILL_SHARE && reached.size > MOST_PLACES_DURING_BASIC_INPUT) return false;
  const marks = found.filter(({ share }) => share > 0 && share <= LARGEST_TYPED_SHARE);
  return new Set(marks.map(({ effect }) => effect)).size >= LEAST_TYPING_KEYS;
}

/**
 * Merges the controls that are only side effects of decoding. A program that turns the key matrix
 * into a character branches on each key's row and kind, so only a change on the screen shows that a
 * key matters.
 */
function withoutDecoding(controls: Control[]): Control[] {
  const invisible = controls.filter(({ share }) => share === 0);
  if (invisible.filter(({ keys }) => keys.length > KEYS_PER_GROUP).length < 2) return controls;
  const ignored = { keys: invisible.flatMap(({ keys }) => keys), share: 0, effect: 0 };
  return [...controls.filter(({ share }) => share > 0), ignored];
}

/**
 * Splits a control that has both left and right. A program that is still drawing may read all the
 * directions and act on none, so they look alike for now.
 */
function withDirectionsApart(control: Control): Control[] {
  const { keys } = control;
  const areDirections = keys.length <= MOST_LONGER_TRIALS &&
    ["LEFT", "RIGHT"].every((way) => keys.some((key) => key.endsWith(way)));
  return areDirections && control.share === 0 ? keys.map(controlOf) : [control];
}

/** Groups the keys that have the same effect into controls. */
function* controlsAmong(
  found: Trial[],
  trials: Trials,
  offered: string[],
  sharedPaths: Set<number>,
): Steps<Control[]> {
  const controls: Control[] = [];
  for (const samePath of grouped(found, ({ path }) => path).values()) {
    // Keys on one path take slightly different times. On a moving or random screen that alone
    // changes the picture, so such differences are ignored.
    const isNoise = trials.motion > STILL_SHARE && samePath[0].path !== 0 ||
      samePath.length > MOST_LONGER_TRIALS && samePath[0].share > LARGEST_TYPED_SHARE;
    for (const alike of grouped(samePath, ({ effect }) => isNoise ? 0 : effect).values()) {
      const isUndecided = alike.length > 1 && alike[0].isBusy && !sharedPaths.has(alike[0].path);
      const sets = isUndecided ? yield* splitByLongerTrial(alike, trials, offered) : [alike];
      if (isUndecided && sets.length === 1 && alike.length > MOST_LONGER_TRIALS / 2) {
        sharedPaths.add(alike[0].path);
      }
      for (const set of sets) {
        const [{ share, effect }] = set;
        controls.push({ keys: set.flatMap(({ keys }) => keys), share, effect });
      }
    }
  }
  return controls;
}

/**
 * Separates keys by running each for longer, since different choices may begin alike, as by
 * clearing the screen.
 */
function* splitByLongerTrial(alike: Trial[], trials: Trials, offered: string[]): Steps<Trial[][]> {
  const isFollowed = ({ keys: [key] }: Trial): boolean =>
    alike.length <= MOST_LONGER_TRIALS || offered.slice(-MOST_LONGER_TRIALS / 2).includes(key);
  const [followed, rest] = [alike.filter(isFollowed), alike.filter((trial) => !isFollowed(trial))];
  if (followed.length === 0) return [alike];
  const outcomeOf = function* ({ keys }: Trial): Steps<string> {
    const { path, effect } = yield* trials.hold(keys, true);
    return `${path} ${effect}`;
  };
  const outcomes = new Map<Trial, string>();
  for (const trial of followed) outcomes.set(trial, yield* outcomeOf(trial));
  const outcomeOfRest = rest.length > 0 ? yield* outcomeOf(rest[0]) : "";
  return [...grouped(alike, (trial) => outcomes.get(trial) ?? outcomeOfRest).values()];
}
