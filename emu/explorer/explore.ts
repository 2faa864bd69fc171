/**
 * This folder is the explorer, which finds a program's keys by playing a copy of it. A scene is a
 * moment at which the program reads keys. walker.ts drives the machine, scene.ts finds the keys of
 * one scene, walk.ts goes from scene to scene, and keys.ts draws the conclusions. `inlay new` and
 * `play/` both use it, and so get the same answer.
 */

import type { Steps } from "../headless.ts";
import { type FoundKeys, keysFrom } from "./keys.ts";
import { Walk } from "./walk.ts";
import type { Walker } from "./walker.ts";

export interface Exploration {
  walk: Walk;
  keys: FoundKeys;
}

/** `progress` is called with the keys found so far, each time that more is learned about play. */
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
