/**
 * Finds keys that are read only when something else holds, as up is on a ladder. Play seldom gets
 * there by chance, so each branch that has only ever gone one way is forced to go the other.
 */

import type { Steps } from "../headless.ts";
import { keyNames } from "../keys.ts";
import { isSpecific, keyOf } from "./control.ts";
import { otherWayOf } from "./coverage.ts";
import { type Scene, singledOut, studyScene, tryInGroups } from "./scene.ts";
import { Trials } from "./trials.ts";
import type { Moment, Walker } from "./walker.ts";

/** A key may be behind this many tests, as in "on a ladder, and not at its top". */
const MOST_FORCED = 3;
/** A forced program can run wild, and read the keys' bytes by accident. It then seems to use many. */
const MOST_KEYS_AT_ONCE = 4;
/** A program that takes characters may draw a whole new screen before it asks for other keys. */
const LONGEST_ANSWER_FRAMES = 400;
/** It takes at least this much new code to be another part of the game, with keys of its own. */
const LEAST_NEW_PLACES = 20;

/** The keys, other than `known`, that are read near a scene. `reached` is all that the walk saw. */
export function* hiddenKeysIn(
  walker: Walker,
  scene: Scene,
  known: readonly string[],
  reached: ReadonlySet<number>,
  mostWork: number,
): Steps<string[]> {
  const { machine, coverage } = walker;
  const { holdFrames, seesChords, controls } = scene;
  const found = new Set<string>();
  const sharedPaths = new Set<number>();
  const seen = new Set(reached);
  // Many programs test no one key until some key is down, or do nothing until they are given one.
  const opener = controls.find((control) => seesChords !== isSpecific(control))?.keys.at(-1);
  const unknown = keyNames(machine.spec).filter((key) => !known.includes(key) && key !== opener);
  walker.goTo(scene.moment);
  if (opener) machine.setKey(opener, true);
  const moment = walker.mark();

  const queue: number[][] = [[]];
  for (const end = walker.work + mostWork; queue.length > 0 && walker.work < end;) {
    const forced = queue.shift()!;
    coverage.force(forced, true);
    walker.goTo(moment);
    yield* walker.run(holdFrames);
    if (!seesChords) {
      machine.setKey(opener ?? "", false);
      yield* walker.run(2 * holdFrames);
      yield* walker.runUntilRead(LONGEST_ANSWER_FRAMES);
    }
    const named = singledOut(machine.spec, walker.reads.named);
    const places = [...coverage.take()];
    const fresh = places.filter((place) => !seen.has(place));
    // Only a branch that is new can be a new key's.
    const isNew = fresh.some((place) => !forced.includes(place));
    const read = seesChords ? named : [];
    if (isNew && walker.reads.scans) {
      read.push(...yield* keysScanned(walker, moment, scene, unknown));
    }
    coverage.force(forced, false);
    if (!seesChords && fresh.length >= LEAST_NEW_PLACES && !machine.stop) {
      const { controls } = yield* studyScene(walker, { keys: new Set(), sharedPaths });
      read.push(...controls.filter(isSpecific).map(keyOf));
    }
    const asked = read.filter((key) => unknown.includes(key));
    if (asked.length <= MOST_KEYS_AT_ONCE) { for (const key of asked) found.add(key); }

    for (const place of fresh) seen.add(place);
    if (forced.length === MOST_FORCED) continue;
    const untaken = (forced.length > 0 ? fresh : places).flatMap((place) =>
      otherWayOf(place) ?? []
    );
    queue.push(...untaken.filter((way) => !seen.has(way)).map((way) => [...forced, way]));
  }
  return [...found];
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
