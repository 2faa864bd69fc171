/** Follows a program that has left play, as it does at game over, to a screen that asks for keys. */

import type { Steps } from "../headless.ts";
import { isKeypad } from "../keys.ts";
import { isSpecific, keyOf } from "./control.ts";
import { hasEnded } from "./next_scene.ts";
import { type StudyCache, studyScene } from "./scene.ts";
import type { Walker } from "./walker.ts";

/**
 * The most screens to pass through. "Play again?" may come after a page of scores, a name and a
 * "press any key".
 */
const MOST_SCREENS = 4;
/** How long to wait for a key read, since a program may play a tune or draw a screen first. */
const LONGEST_WAIT_FRAMES = 750;
const PRESS_FRAMES = 10;

/**
 * Returns the keys of the first screen that asks for particular keys, or undefined if the program
 * never reads a key again. `studied` holds the places in the code that are already known, and a
 * screen that reaches no others is not studied. This adds the places of each screen that it
 * studies.
 */
export function* keysOnLaterScreens(
  walker: Walker,
  cache: StudyCache,
  studied: Set<number>,
): Steps<string[] | undefined> {
  const goOnKey = isKeypad(walker.machine.spec) ? "5" : "RETURN";
  const passed: number[] = [];
  let keys: string[] = [];
  for (let screen = 0; screen < MOST_SCREENS && keys.length === 0; screen++) {
    if (!(yield* runUntilListening(walker))) return;
    if (hasEnded(walker.machine)) break;
    // Screens often share the code that waits for a key, so a key is pressed to see whether the
    // code that follows is new.
    const moment = walker.mark();
    walker.coverage.take();
    yield* walker.press(goOnKey, PRESS_FRAMES);
    const places = walker.coverage.take();
    if (places.length > 0 && places.every((place) => studied.has(place))) break;

    const next = walker.mark();
    walker.goTo(moment);
    const { controls, reached } = yield* studyScene(walker, cache);
    keys = controls.filter(isSpecific).map(keyOf);
    passed.push(...reached);
    walker.goTo(next);
  }
  // The places are added only now. Studying one screen runs on into the next, which would otherwise
  // seem to have been studied already.
  for (const place of passed) studied.add(place);
  return keys;
}

/**
 * Waits for key reads in two frames, since a program that reads the keys only once is just emptying
 * their buffer.
 */
function* runUntilListening(walker: Walker): Steps<boolean> {
  if (!(yield* walker.runUntilRead(LONGEST_WAIT_FRAMES))) return false;
  yield* walker.run(1);
  return yield* walker.runUntilRead(LONGEST_WAIT_FRAMES);
}
