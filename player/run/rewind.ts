import { runFrames } from "../../emu/headless.ts";
import { type Keyframe, keyframeOf, returnTo } from "./fast_forward.ts";
import type { Run } from "./run.ts";

const WINDOW_SECONDS = 30;
const SPACING_SECONDS = 1.5;
/** Limits memory use in a game whose fast-forwarded waits split play into many short stretches. */
const MOST_KEYFRAMES = 48;

/** A keyframe and the ordinary play that follows it, up to the frame `until`. */
interface Stretch extends Keyframe {
  until: number;
}

/**
 * Keeps the last half minute of a run as keyframes. To reach a frame between two keyframes, it
 * replays the journal from the earlier one. Fast-forwarded waits and the game-over screen are left
 * out, so that they use none of the half minute.
 */
export class Rewind {
  readonly #stretches: Stretch[] = [];

  constructor(readonly run: Run) {}

  /** Call after each frame. */
  note(): void {
    const { run } = this;
    if (run.cue?.pace === "fast" || run.isOver || run.tape?.isLoading) return;
    const last = this.#stretches.at(-1);
    const { framesPerSecond } = run.machine.spec;
    const spacing = SPACING_SECONDS * framesPerSecond;
    if (last?.until === run.frame - 1 && run.frame - last.frame <= spacing) {
      last.until = run.frame;
      return;
    }
    this.#stretches.push({ ...keyframeOf(run), until: run.frame });
    const stretches = this.#stretches;
    const framesWithoutOldest = (): number =>
      stretches.slice(1).reduce((sum, { frame, until }) => sum + until - frame + 1, 0);
    while (
      stretches.length > MOST_KEYFRAMES || framesWithoutOldest() > WINDOW_SECONDS * framesPerSecond
    ) stretches.shift();
  }

  /** Returns the last keyframe at or before a frame, or the earliest one if there is none. */
  keyframeNear(frame: number): Keyframe | undefined {
    return this.#stretches.findLast((each) => each.frame <= frame) ?? this.#stretches[0];
  }

  /** Goes back by up to this many frames. Returns false if the run could not go back at all. */
  back(frames: number): boolean {
    const { run } = this;
    const stretches = this.#stretches;
    if (stretches.length === 0) return false;
    const from = Math.min(run.frame, stretches.at(-1)!.until);
    const wanted = Math.max(from - frames, stretches[0].frame);
    if (wanted >= run.frame) return false;
    while (stretches.at(-1)!.frame > wanted) stretches.pop();
    const stretch = stretches.at(-1)!;
    stretch.until = Math.min(stretch.until, wanted);
    returnTo(run, stretch);
    runFrames(run, stretch.until - stretch.frame);
    return true;
  }
}
