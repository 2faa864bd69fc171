/** Lists the moves that a walk can make in a scene, each with a priority. */

import type { Steps } from "../headless.ts";
import { type Control, isSpecific, keyOf, likelihoodOf } from "./control.ts";
import { startingKeysIn } from "./instructions.ts";
import { keysOffered, type Scene } from "./scene.ts";
import type { Walker } from "./walker.ts";

export interface Move {
  /** Moves with the same name, from scenes that read the same keys, count as the same move. */
  name: string;
  priority: number;
  /** The control or typing that the move needs, which a player would have to repeat. */
  uses?: Control | "typing";
  /** Makes the move. `failures` is how many times the same move has found nothing new. */
  make(failures: number): Steps;
}

const SETTLING_FRAMES = 30;
const FIRST_WAIT_FRAMES = 150;
const LONGEST_WAIT_FRAMES = 1200;

/** `play` presses the scene's keys at random. */
export function movesIn(walker: Walker, scene: Scene, play: () => Steps): Move[] {
  const { controls, holdFrames, text } = scene;
  const pressing = (...keys: string[]): Move["make"] =>
    function* () {
      for (const key of keys) yield* walker.press(key, holdFrames);
      yield* walker.run(SETTLING_FRAMES);
    };
  if (scene.takesTyping) {
    const answers = new Set([...keysOffered(text).slice(-2).reverse(), "1", "N"]);
    return [...answers].map((key, rank) => (
      { name: key, priority: 1 - rank / 10, uses: "typing", make: pressing(key, "RETURN") }
    ));
  }
  const starters = startingKeysIn(text, walker.machine.spec);
  const presses = controls.map((control): Move => {
    const name = keyOf(control);
    const isIgnored = !isSpecific(control) && control.share === 0 && controls.length > 1;
    const priority = (isIgnored ? 0 : 2) + (starters.includes(name) ? 0.5 : 0) +
      0.4 * likelihoodOf(name) + 0.3 * Math.sqrt(control.share);
    return { name, priority, uses: control, make: pressing(name) };
  });
  const wait: Move = {
    name: "wait",
    priority: controls.length === 0 ? 2 : 0.5,
    make: (failures) => walker.run(Math.min(FIRST_WAIT_FRAMES << failures, LONGEST_WAIT_FRAMES)),
  };
  const playing = controls.some(isSpecific) ? [{ name: "play", priority: 1.4, make: play }] : [];
  return [...presses, wait, ...playing];
}
