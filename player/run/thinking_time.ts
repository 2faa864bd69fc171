import { fingerprintOf } from "./fingerprint.ts";
import type { Run } from "./run.ts";

/** Idle time is measured from this long after the last key, by when the move has been drawn. */
const SETTLED_SECONDS = 5;
const SHORTEST_CUT_SECONDS = 2;
/** A cut goes back by rewinding, so it must fit in the time that rewind holds. */
const LONGEST_CUT_SECONDS = 20;

/**
 * Finds the time in a match during which the player only thinks. Every link holds the whole match,
 * and the friend's machine must run all of it, so that time is cut out as it passes.
 */
export class ThinkingTime {
  #start: { frame: number; screen: number } | undefined;

  constructor(readonly run: Run) {}

  /** Call after each frame. A cut starts and ends on the same screen, so that nobody sees it. */
  framesToCut(): number {
    const { run } = this;
    const { framesPerSecond } = run.machine.spec;
    const idleSeconds = (run.frame - (run.eventFrames.last ?? 0)) / framesPerSecond;
    if (idleSeconds < SETTLED_SECONDS || !run.cue?.side || run.keysDown.size > 0) {
      this.#start = undefined;
      return 0;
    }
    const start = this.#start ??= { frame: run.frame, screen: fingerprintOf(run) };
    const frames = run.frame - start.frame;
    if (frames > LONGEST_CUT_SECONDS * framesPerSecond) this.#start = undefined;
    const isLongEnough = frames >= SHORTEST_CUT_SECONDS * framesPerSecond;
    return isLongEnough && fingerprintOf(run) === start.screen ? frames : 0;
  }
}
