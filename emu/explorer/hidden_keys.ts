/**
 * Finds keys that are read only in some situations, as Up is read only on a ladder. Random play
 * seldom reaches those situations, so each branch that has only ever gone one way is forced to go
 * the other way.
 */

import type { Steps } from "../headless.ts";
import { keyNames } from "../keys.ts";
import { isSpecific, keyOf } from "./control.ts";
import { otherWayOf } from "./coverage.ts";
import { keysOnLaterScreens } from "./later_screens.ts";
import { type Scene, singledOut, StudyCache, tryInGroups } from "./scene.ts";
import { Trials } from "./trials.ts";
import type { Moment, Walker } from "./walker.ts";

/**
 * The most branches to force at once. A key may be behind several tests, as in "on a ladder, and
 * not at its top".
 */
const MOST_FORCED = 3;
/**
 * If more new keys than this appear at once they are ignored, since a forced program can crash and
 * read keys by accident.
 */
const MOST_KEYS_AT_ONCE = 4;
/**
 * A forced run that reaches this many new places counts as having entered another part of the game.
 */
const LEAST_NEW_PLACES = 5;
/**
 * The search stops after this many forced runs that never read a key again. Such a run has crashed,
 * and waiting to be sure of that is slow.
 */
const MOST_DEAD_ENDS = 2;

export interface HiddenKeys {
  /** The keys that are read along with the scene's own keys. */
  inPlay: string[];
  /** The keys that are read on another screen. */
  elsewhere: string[];
}

/**
 * Finds the keys, other than `known`, that are read near a scene. `reached` has every place that
 * the walk saw.
 */
export function* hiddenKeysIn(
  walker: Walker,
  scene: Scene,
  known: readonly string[],
  reached: ReadonlySet<number>,
  mostWork: number,
): Steps<HiddenKeys> {
  const { machine, coverage } = walker;
  const { holdFrames, seesChords, controls } = scene;
  const found: HiddenKeys = { inPlay: [], elsewhere: [] };
  const seen = new Set(reached);
  // One key is held throughout, since many programs test no particular key until some key is down.
  const heldKey = controls.find((control) => seesChords !== isSpecific(control))?.keys.at(-1) ?? "";
  let unknown = keyNames(machine.spec).filter((key) => !known.includes(key) && key !== heldKey);
  const add = (list: string[], read: string[]): void => {
    const keys = unknown.filter((key) => read.includes(key));
    if (keys.length > MOST_KEYS_AT_ONCE) return;
    list.push(...keys);
    unknown = unknown.filter((key) => !keys.includes(key));
  };
  walker.goTo(scene.moment);
  machine.setKey(heldKey, true);
  const moment = walker.mark();

  const queue: number[][] = [[]];
  let mainLoopPlaces: number[] = [];
  const exits: { moment: Moment; newPlaces: number }[] = [];
  for (const end = walker.work + mostWork; queue.length > 0 && walker.work < end;) {
    const forced = queue.shift()!;
    coverage.force(forced, true);
    walker.goTo(moment);
    yield* walker.run(holdFrames);
    machine.setKey(heldKey, false);
    if (!seesChords) yield* walker.run(2 * holdFrames);
    const { reads } = walker;
    const places = [...coverage.take()];
    const unseenPlaces = places.filter((place) => !seen.has(place));
    for (const place of unseenPlaces) seen.add(place);
    if (forced.length === 0) mainLoopPlaces = places;

    if (unseenPlaces.length >= LEAST_NEW_PLACES) {
      exits.push({ moment: walker.mark(), newPlaces: unseenPlaces.length });
    }
    const hasLeftPlay = !seesChords || reads.lastFrame < walker.frames - holdFrames / 2;
    const named = seesChords ? singledOut(machine.spec, reads.named) : [];
    if (named.some((key) => unknown.includes(key))) {
      add((yield* isStillIn(walker, scene)) ? found.inPlay : found.elsewhere, named);
    }
    // Scanning for new keys is slow, so it is done only if forcing led to code that is new.
    if (reads.scans && !hasLeftPlay && unseenPlaces.some((place) => !forced.includes(place))) {
      add(found.inPlay, yield* keysScanned(walker, moment, scene, unknown));
    }
    coverage.force(forced, false);

    if (forced.length === MOST_FORCED) continue;
    const ways = (forced.length > 0 ? unseenPlaces : places).flatMap((place) =>
      otherWayOf(place) ?? []
    );
    queue.push(...ways.filter((way) => !seen.has(way)).map((way) => [...forced, way]));
  }

  const [cache, studied] = [new StudyCache(), new Set(reached)];
  const end = walker.work + mostWork;
  let deadEnds = 0;
  for (const exit of exits.sort((a, b) => b.newPlaces - a.newPlaces)) {
    if (walker.work > end || deadEnds === MOST_DEAD_ENDS) break;
    walker.goTo(exit.moment);
    // If the program is still in its main loop, the search above has already found its keys.
    if (seesChords && (yield* staysInLoop(mainLoopPlaces, walker, holdFrames))) continue;
    const keys = yield* keysOnLaterScreens(walker, cache, studied);
    if (keys) add(found.elsewhere, keys);
    else deadEnds++;
  }
  return found;
}

/** Whether the program goes on passing through most of the places in a loop. */
function* staysInLoop(loop: number[], walker: Walker, frames: number): Steps<boolean> {
  yield* walker.run(frames);
  const places = new Set(walker.coverage.take());
  return 2 * loop.filter((place) => places.has(place)).length > loop.length;
}

/** Whether the program goes on to ask about one of a scene's keys again. */
function* isStillIn(walker: Walker, { controls, holdFrames }: Scene): Steps<boolean> {
  walker.forgetReads();
  yield* walker.run(holdFrames);
  return controls.some((control) => walker.reads.named.has(keyOf(control)));
}

function* keysScanned(
  walker: Walker,
  moment: Moment,
  scene: Scene,
  keys: string[],
): Steps<string[]> {
  const trials = new Trials(walker, moment, scene.holdFrames, 0);
  yield* trials.runUntouched([]);
  const found = yield* tryInGroups(trials, keys, []);
  return found.filter(({ path }) => path !== 0).flatMap((trial) => trial.keys);
}
