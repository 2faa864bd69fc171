/** A longer gap between ticks is treated as a stall: its time is dropped and not caught up. */
const LONGEST_CATCH_UP_MS = 200;

/** Turns elapsed time into whole frames, whatever the display's rate. */
export class Clock {
  #lastMs: number | undefined;
  #owed = 0;

  /** Makes the next call to `framesDue` return one frame and measure time from then. */
  reset(): void {
    this.#lastMs = undefined;
  }

  msUntil(frames: number, nowMs: number, framesPerSecond: number): number {
    const dueMs = (this.#lastMs ?? nowMs) + (frames - this.#owed) * 1000 / framesPerSecond;
    return Math.max(dueMs - nowMs, 1);
  }

  /**
   * Returns how many frames to run now. `eager` runs one early if none is due, so input never
   * waits.
   */
  framesDue(nowMs: number, framesPerSecond: number, eager: boolean): number {
    if (this.#lastMs === undefined || nowMs - this.#lastMs > LONGEST_CATCH_UP_MS) {
      // Starting half a frame ahead stops timer jitter from turning 1, 1, 1 frames into 0, 2, 1.
      this.#owed = 1.5;
    } else {
      this.#owed += (nowMs - this.#lastMs) * framesPerSecond / 1000;
    }
    this.#lastMs = nowMs;
    const frames = Math.max(Math.floor(this.#owed), eager && this.#owed >= 0 ? 1 : 0);
    this.#owed -= frames;
    return frames;
  }
}
