/**
 * The explorer learns a program by playing a copy of it. `walker.ts` drives the machine, `scene.ts`
 * finds the keys that are read at one moment, `walk.ts` goes from scene to scene, and `keys.ts`
 * draws the conclusions. `inlay new` and `play/` both come here, and so get the same answer.
 */

import type { Steps } from "../headless.ts";
import { type FoundKeys, keysFrom } from "./keys.ts";
import { Walk } from "./walk.ts";
import type { Walker } from "./walker.ts";

export interface Exploration {
  walk: Walk;
  keys: FoundKeys;
}

/** `progress` is given the keys found so far, each time that more is known of play. */
export function* explore(
  walker: Walker,
  readme?: string,
  progress?: (keys: FoundKeys) => void,
): Steps<Exploration> {
  const walk = new Walk(walker);
  const conclude = (): FoundKeys => keysFrom(walk, walker.machine.spec, readme);
  yield* walk.run(progress && (() => progress(conclude())));
  return { walk, keys: conclude() };
}
