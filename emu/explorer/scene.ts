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
  /** The places in the program that were reached from here. Play reaches more than a menu does. */
  reached: ReadonlySet<number>;
  text: string[];
}

/**
 * These keys are not tried through the firmware, where they stop BASIC or change what other keys
 * give.
 */
const FIRMWARE_KEYS = ["ESCAPE", "CAPS"];

const SURVEY_FRAMES = 40;
const LEAST_HOLD_FRAMES = 7;
/**
 * The wait after a press is short for a program that scans the keys, since it acts while the key is
 * down.
 */
const REST_AFTER_SCAN_FRAMES = 3;
const KEYS_PER_GROUP = 8;
/**
 * The most keys that are run for longer to see whether they differ, when at first they seem to do
 * the same.
 */
const MOST_FOLLOWED = 16;
const LEAST_TYPING_KEYS = 25;
const MOST_PLACES_IN_INPUT = 5;
const LARGEST_TYPED_SHARE = 0.02;
/** A blinking cursor changes no more of the screen than this. */
const STILL_SHARE = 0.002;
const NEARLY_ALL = 0.8;

/** What earlier studies have shown, which makes the next one quicker. */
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

/** Finds the keys of the walker's present moment, and then returns the walker to that moment. */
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
  const usual = walker.coverage.take();
  // If no key read was seen, the program may be taking keys from the firmware's memory.
  const isDirect = !reads.takesCharacters && gapFrames > 0;
  const seesChords = isDirect && (reads.scans || !asksForAny(spec, reads.named));
  const holdFrames = Math.max(gapFrames + 3, LEAST_HOLD_FRAMES);
  const isScanOnly = seesChords && reads.scans;
  const restFrames = isScanOnly ? REST_AFTER_SCAN_FRAMES : holdFrames + 3;
  let trials = new Trials(walker, moment, holdFrames, restFrames);
  yield* trials.runUntouched(usual);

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
  const same = cache.loops.findLast(({ scene, loopSize }) =>
    scene.seesChords === seesChords && usual.length >= NEARLY_ALL * loopSize &&
    usual.every((place) => scene.reached.has(place))
  )?.scene;
  if (isScanOnly && same?.controls.every(isSpecific)) {
    // One trial of all the other keys confirms that this loop's keys are the same as before.
    const others = all.filter((key) => !same.controls.some(({ keys }) => keys.includes(key)));
    if (!hasEffect(yield* trials.hold(others))) {
      return { ...sceneWith([...same.controls]), reached: same.reached };
    }
  }

  let found: Trial[] = [];
  const isFamiliar = same && wordsIn(same) === wordsIn({ text }) &&
    (!seesChords || !same.controls.every(isSpecific));
  const asBefore = isFamiliar && (yield* tryAsBefore(trials, all, same));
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
    yield* trials.runUntouched(usual);
    found = isScanOnly ? yield* tryInGroups(trials, all, []) : yield* trySingly(trials, likely);
  }
  if (isTyping(found, trials)) return sceneWith(undefined);
  let controls = yield* controlsAmong(found, trials, offered, cache.sharedPaths);
  // Only a line editor treats DEL and the left arrow alike, and it may not show what is typed.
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
  // A firmware wait reaches no places, so it cannot be told from another.
  if (!isSlow && gapFrames > 0 && usual.length > 0) {
    cache.loops.push({ scene: { ...scene, controls: [...controls] }, loopSize: usual.length });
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
    named.has(key) || (isDirect ? scans : !FIRMWARE_KEYS.includes(key))
  );
}

type Named = Pick<Set<string>, "has" | "size">;

/** A program that asks about nearly every key in turn is waiting for any. */
function asksForAny(spec: MachineSpec, named: Named): boolean {
  return named.size >= NEARLY_ALL * keyNames(spec).length;
}

/** Returns the keys that the program tested individually, and not as part of "any key". */
export function singledOut(spec: MachineSpec, named: Named): string[] {
  if (asksForAny(spec, named)) return [];
  // The firmware gives a whole joystick at once, so asking for it does not name any one switch.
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
 * Lets one key stand for the many that all did the same in an earlier scene of the same loop, and
 * tries the rest singly. Returns undefined if the program now treats the keys differently.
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
  // Where the program asks "is any key down?", a group does just what one ignored key does. That
  // is not so where it picks one key out of those that are down, and then each must be tried.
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
  // INPUT is in the firmware, so the program hardly runs, though its prompt may be still appearing.
  if (motion > STILL_SHARE && reached.size > MOST_PLACES_IN_INPUT) return false;
  const marks = found.filter(({ share }) => share > 0 && share <= LARGEST_TYPED_SHARE);
  return new Set(marks.map(({ effect }) => effect)).size >= LEAST_TYPING_KEYS;
}

/**
 * Merges the controls that are only side effects of decoding. A program that turns the key matrix
 * into a character branches on each key's row and kind, so only a change on the screen shows that a
 * key matters.
 */
function withoutDecoding(controls: Control[]): Control[] {
  const unseen = controls.filter(({ share }) => share === 0);
  if (unseen.filter(({ keys }) => keys.length > KEYS_PER_GROUP).length < 2) return controls;
  const ignored = { keys: unseen.flatMap(({ keys }) => keys), share: 0, effect: 0 };
  return [...controls.filter(({ share }) => share > 0), ignored];
}

/**
 * Splits a control that has both left and right. A busy program may read all directions together
 * and act on none.
 */
function withDirectionsApart(control: Control): Control[] {
  const { keys } = control;
  const areDirections = keys.length <= MOST_FOLLOWED &&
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
    // Keys on one path take slightly different times, which shows on a moving or a random screen.
    const isNoise = trials.motion > STILL_SHARE && samePath[0].path !== 0 ||
      samePath.length > MOST_FOLLOWED && samePath[0].share > LARGEST_TYPED_SHARE;
    for (const alike of grouped(samePath, ({ effect }) => isNoise ? 0 : effect).values()) {
      const isUndecided = alike.length > 1 && alike[0].isBusy && !sharedPaths.has(alike[0].path);
      const sets = isUndecided ? yield* splitBySequel(alike, trials, offered) : [alike];
      if (isUndecided && sets.length === 1 && alike.length > MOST_FOLLOWED / 2) {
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
function* splitBySequel(alike: Trial[], trials: Trials, offered: string[]): Steps<Trial[][]> {
  const isFollowed = ({ keys: [key] }: Trial): boolean =>
    alike.length <= MOST_FOLLOWED || offered.slice(-MOST_FOLLOWED / 2).includes(key);
  const [followed, rest] = [alike.filter(isFollowed), alike.filter((trial) => !isFollowed(trial))];
  if (followed.length === 0) return [alike];
  const sequelOf = function* ({ keys }: Trial): Steps<string> {
    const { path, effect } = yield* trials.hold(keys, true);
    return `${path} ${effect}`;
  };
  const sequels = new Map<Trial, string>();
  for (const trial of followed) sequels.set(trial, yield* sequelOf(trial));
  const usual = rest.length > 0 ? yield* sequelOf(rest[0]) : "";
  return [...grouped(alike, (trial) => sequels.get(trial) ?? usual).values()];
}
