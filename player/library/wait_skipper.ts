/**
 * Implements "Skip the wait". It notices that a program has stopped reading keys, and can
 * fast-forward until the program reads one.
 */

import { signal } from "@preact/signals";
import { writesBy } from "../run/disc_changer.ts";
import { fastForwardTo, keyframeOf, returnTo } from "../run/fast_forward.ts";
import type { Run } from "../run/run.ts";

const OFFER_AFTER_SECONDS = 3;
/** A skip gives up if the program reads no key for this long. */
const LONGEST_WAIT_SECONDS = 300;

export class WaitSkipper {
  readonly state = signal<"none" | "offered" | "skipping">("none");
  #lastReadFrame: number;
  #hasGivenUp = false;

  constructor(readonly run: Run) {
    this.#lastReadFrame = run.frame;
    run.machine.watchKeyReads(() => {
      this.#lastReadFrame = run.frame;
      this.#hasGivenUp = false;
      if (this.state.peek() !== "none") this.state.value = "none";
    });
  }

  /** Call about once a second. */
  update(): void {
    const { frame, machine } = this.run;
    if (this.state.peek() === "skipping") return;
    // Rewind may have gone back to before the last key was read.
    this.#lastReadFrame = Math.min(this.#lastReadFrame, frame);
    const isBusy =
      frame - this.#lastReadFrame >= OFFER_AFTER_SECONDS * machine.spec.framesPerSecond;
    const isOffered = isBusy && !this.#hasGivenUp && !machine.stop && !machine.tape?.isLoading;
    this.state.value = isOffered ? "offered" : "none";
  }

  /** Skips the wait. Resolves to false, and undoes the skip, if the program never reads a key. */
  async skip(): Promise<boolean> {
    const { run, state } = this;
    const end = run.frame + LONGEST_WAIT_SECONDS * run.machine.spec.framesPerSecond;
    const [before, writes] = [keyframeOf(run), writesBy(run.machine)];
    state.value = "skipping";
    await fastForwardTo(run, end, () => state.peek() === "skipping" && !run.machine.stop);
    this.#hasGivenUp = run.frame >= end;
    // A skip cannot be undone once the program has written to its disc or tape.
    if (this.#hasGivenUp && writesBy(run.machine) === writes) returnTo(run, before);
    this.stop();
    return !this.#hasGivenUp;
  }

  stop(): void {
    this.#lastReadFrame = this.run.frame;
    this.state.value = "none";
  }
}
