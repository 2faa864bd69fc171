import type { Run } from "../run/run.ts";

/** Presses beyond this many waiting changes are dropped, so that mashing builds no long backlog. */
const LONGEST_QUEUE = 64;

/**
 * Presses are dropped for this long after a turn ends, so that a late one is not played for the
 * other side.
 */
const TURN_GAP_SECONDS = 0.4;

/** Feeds key changes to a run in order, each slowly enough for the program to see it. */
export class KeyQueue {
  readonly #changes: { key: string; down: boolean }[] = [];
  readonly #pressedAt = new Map<string, number>();
  #releasedAt = -Infinity;
  #side: string | undefined;
  #turnEndedAt = -Infinity;

  get isEmpty(): boolean {
    return this.#changes.length === 0;
  }

  push(key: string, down: boolean): void {
    if (!down || this.#changes.length < LONGEST_QUEUE) this.#changes.push({ key, down });
  }

  clear(): void {
    this.#changes.length = 0;
    this.#pressedAt.clear();
    this.#releasedAt = this.#turnEndedAt = -Infinity;
    this.#side = undefined;
  }

  /** Call before each frame. */
  feed(run: Run): void {
    if (this.#isBetweenTurns(run)) {
      this.#changes.length = 0;
      for (const key of [...run.keysDown]) run.setKey(key, false);
    }
    const { holdFrames, gapFrames } = run.cartridge.game.input;
    while (!this.isEmpty) {
      const { key, down } = this.#changes[0];
      const readyAt = down
        ? this.#releasedAt + gapFrames
        : (this.#pressedAt.get(key) ?? -Infinity) + holdFrames;
      if (run.frame < readyAt) return;
      this.#changes.shift();
      run.setKey(key, down);
      if (down) this.#pressedAt.set(key, run.frame);
      else this.#releasedAt = run.frame;
    }
  }

  #isBetweenTurns({ cue, frame, machine }: Run): boolean {
    const side = cue?.side ?? this.#side;
    if (this.#side !== undefined && side !== this.#side) this.#turnEndedAt = frame;
    this.#side = side;
    return frame - this.#turnEndedAt < TURN_GAP_SECONDS * machine.spec.framesPerSecond;
  }
}
