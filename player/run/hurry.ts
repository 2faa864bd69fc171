/** Runs many frames out of sight. */

import { NO_OUTPUTS, PICTURE_ONLY, type Steps } from "../../emu/headless.ts";
import { nextTask } from "./next_task.ts";
import type { Run, RunState } from "./run.ts";

const SLICE_MS = 8;

/** Does some work in slices, so that the page stays live. Gives up once `goOn` says no. */
export async function inSlices<Result>(
  steps: Steps<Result>,
  goOn = (): boolean => true,
): Promise<Result | undefined> {
  let sliceEndMs = performance.now() + SLICE_MS;
  while (goOn()) {
    const step = steps.next();
    if (step.done) return step.value;
    if (performance.now() < sliceEndMs) continue;
    await nextTask();
    sliceEndMs = performance.now() + SLICE_MS;
  }
}

/** Runs to a frame, and leaves its picture. */
export function hurryTo(run: Run, frame: number, goOn?: () => boolean): Promise<void> {
  return inSlices(runningTo(run, frame), goOn);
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

/** Puts a run back to a keyframe. States hold no picture, so a frame is run for one and undone. */
export function returnTo(run: Run, { frame, state }: Keyframe): void {
  // That frame may write, so the right disc must be in the drive for it.
  if (run.discs) run.resumeAt(frame);
  run.machine.restore(state);
  run.machine.runFrame(PICTURE_ONLY);
  run.restore(state, frame);
}

/** Takes a run over from its journal: nothing more is played back, and no key stays down. */
export function takeOver(run: Run): void {
  run.forgetFuture();
  for (const key of [...run.keysDown]) run.setKey(key, false);
}
