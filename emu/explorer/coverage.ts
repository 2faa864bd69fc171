/** Collects the places in its own code that a program reaches. */

import type { PathListener } from "../machine.ts";

/** Places are folded into a table of this size, which has room for both ways of a branch in 1 MB. */
const SLOTS = 1 << 21;
const MOST_PLACES = 1 << 16;

/** The Z80's loop takes these methods in, so they touch only typed arrays and call nothing else. */
export class Coverage implements PathListener {
  /** Counts every visit, as a measure of the work that the program has done. */
  visits = 0;
  readonly #isReached = new Uint8Array(SLOTS);
  readonly #reached = new Int32Array(MOST_PLACES);
  #count = 0;
  /** Stands for the current statement and the number of comparisons that it has made. */
  #context = 0;

  visit(place: number): void {
    this.visits = this.visits + 1 & 0x3fffffff;
    const slot = this.#context = place & SLOTS - 1;
    if (this.#isReached[slot] !== 0 || this.#count === MOST_PLACES) return;
    this.#isReached[slot] = 1;
    this.#reached[this.#count++] = slot;
  }

  decide(result: number): void {
    const context = Math.imul(this.#context + 1, 0x9e3779b1) >>> 11;
    this.visit(context + result);
    this.#context = context;
  }

  /** The places reached since the last call, in the order in which they were first reached. */
  take(): Int32Array {
    const places = this.#reached.slice(0, this.#count);
    for (const slot of places) this.#isReached[slot] = 0;
    this.#count = this.#context = 0;
    return places;
  }
}
