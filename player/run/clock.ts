/** A longer gap between ticks is treated as a stall: its time is dropped and not caught up. */
const LONGEST_CATCH_UP_MS = 200;

/** Turns elapsed time into whole frames, whatever the display's rate. */
export class Clock {
  #lastMs: number | undefined;
  #framesOwed = 0;

  /** Makes the next call to `framesDue` return one frame and measure time from then. */
  reset(): void {
    this.#lastMs = undefined;
  }

  msUntil(frames: number, nowMs: number, framesPerSecond: number): number {
    const dueMs = (this.#lastMs ?? nowMs) + (frames - this.#framesOwed) * 1000 / framesPerSecond;
    return Math.max(dueMs - nowMs, 1);
  }

  /**
   * Returns how many frames to run now. If `eager` is set and no frame is due, one frame runs
   * early, so that a key press does not wait.
   */
  framesDue(nowMs: number, framesPerSecond: number, eager: boolean): number {
    if (this.#lastMs === undefined || nowMs - this.#lastMs > LONGEST_CATCH_UP_MS) {
      // One frame runs now, and half a frame is left owing. That margin stops timer jitter from
      // turning a steady 1, 1, 1 frames per tick into 0, 2, 1.
      this.#framesOwed = 1.5;
    } else {
      this.#framesOwed += (nowMs - this.#lastMs) * framesPerSecond / 1000;
    }
    this.#lastMs = nowMs;
    const frames = Math.max(Math.floor(this.#framesOwed), eager && this.#framesOwed >= 0 ? 1 : 0);
    this.#framesOwed -= frames;
    return frames;
  }
}
