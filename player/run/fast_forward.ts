/** Fast-forwards a run without showing it, and moves it between keyframes. */

import { NO_OUTPUTS, PICTURE_ONLY, type Steps } from "../../emu/headless.ts";
import { nextTask } from "./next_task.ts";
import type { Run, RunState } from "./run.ts";

const SLICE_MS = 8;

/**
 * Does work in short slices so that the page stays responsive. Resolves to undefined if
 * `shouldContinue` returns false before the work is done.
 */
export async function inSlices<Result>(
  steps: Steps<Result>,
  shouldContinue = (): boolean => true,
): Promise<Result | undefined> {
  let sliceEndMs = performance.now() + SLICE_MS;
  while (shouldContinue()) {
    const step = steps.next();
    if (step.done) return step.value;
    if (performance.now() < sliceEndMs) continue;
    await nextTask();
    sliceEndMs = performance.now() + SLICE_MS;
  }
}

/** Fast-forwards to a frame. Only the last frames are drawn. */
export function fastForwardTo(
  run: Run,
  frame: number,
  shouldContinue?: () => boolean,
): Promise<void> {
  return inSlices(runningTo(run, frame), shouldContinue);
}

function* runningTo(run: Run, frame: number): Steps {
  while (run.frame < frame) {
    run.runFrame(run.frame < frame - 2 ? NO_OUTPUTS : PICTURE_ONLY);
    if (run.frame < frame) yield;
  }
}

export interface Keyframe {
  frame: number;
  state: RunState;
}

export function keyframeOf(run: Run): Keyframe {
  return { frame: run.frame, state: run.save() };
}

/**
 * Restores a keyframe. A saved state has no picture, so this runs one frame to draw it and then
 * restores the state again.
 */
export function returnTo(run: Run, { frame, state }: Keyframe): void {
  // The extra frame may write to disc, so the right disc must be in the drive.
  if (run.discs) run.resumeAt(frame);
  run.machine.restore(state);
  run.machine.runFrame(PICTURE_ONLY);
  run.restore(state, frame);
}

/**
 * Drops the inputs that were still to be played back and releases all keys, so that the user can
 * play on.
 */
export function takeOver(run: Run): void {
  run.forgetFuture();
  for (const key of [...run.keysDown]) run.setKey(key, false);
}
