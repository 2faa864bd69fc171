import { fingerprintOf } from "./fingerprint.ts";
import type { Run } from "./run.ts";

/** Nothing is cut until this long after the last key, by which time the move has been drawn. */
const SETTLED_SECONDS = 5;
const SHORTEST_CUT_SECONDS = 2;
/** A cut goes back by rewinding, so it must fit in the time that rewind holds. */
const LONGEST_CUT_SECONDS = 20;

/**
 * Finds the stretches of a match in which the player is only thinking, so that they can be cut from
 * the journal. Every link holds the whole match, and the friend's machine has to replay all of it.
 */
export class ThinkingTime {
  #start: { frame: number; screen: number } | undefined;

  constructor(readonly run: Run) {}

  /**
   * Call after each frame. Returns how many frames to rewind, or 0. A cut starts and ends on the
   * same screen, so the player does not see it.
   */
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
