/**
 * Records which places in its code a program reaches, and can force its branches to go the other
 * way. A place is a statement, one direction of a branch, or one result of a comparison.
 */

import type { PathListener } from "../machine.ts";

/**
 * Places are hashed into a table with two halves of this size. The first half holds both directions
 * of each branch, side by side, and the second half holds all other places.
 */
const HALF = 1 << 20;
const MOST_PLACES = 1 << 16;

/** Returns the other direction of the same branch, or undefined if the place is not a branch. */
export function otherWayOf(place: number): number | undefined {
  return place < HALF ? place ^ 1 : undefined;
}

/**
 * These methods are inlined into the Z80's loop, so they use only typed arrays and call nothing
 * else.
 */
export class Coverage implements PathListener {
  /** Counts every visit, as a measure of the work that the program has done. */
  visits = 0;
  readonly #isReached = new Uint8Array(2 * HALF);
  readonly #isForced = new Uint8Array(HALF);
  readonly #reached = new Int32Array(MOST_PLACES);
  #count = 0;
  /** A hash of the current statement and the number of comparisons that it has made. */
  #context = 0;

  visit(place: number): void {
    this.#note(HALF | (this.#context = place) & HALF - 1);
  }

  branch(place: number, isTaken: boolean): boolean {
    const unforcedPlace = (2 * place + (isTaken ? 1 : 0)) & HALF - 1;
    const takenPlace = unforcedPlace ^ this.#isForced[unforcedPlace ^ 1];
    this.#note(takenPlace);
    return (takenPlace & 1) === 1;
  }

  decide(result: number): void {
    this.#context = Math.imul(this.#context + 1, 0x9e3779b1) >>> 12;
    this.#note(HALF | this.#context + result & HALF - 1);
  }

  #note(slot: number): void {
    this.visits = this.visits + 1 & 0x3fffffff;
    if (this.#isReached[slot] !== 0 || this.#count === MOST_PLACES) return;
    this.#isReached[slot] = 1;
    this.#reached[this.#count++] = slot;
  }

  /**
   * With `isForced`, makes the program take these branch directions whatever its tests give.
   * Without it, releases them.
   */
  force(ways: readonly number[], isForced: boolean): void {
    for (const way of ways) this.#isForced[way] = +isForced;
  }

  /**
   * Returns and clears the places reached since the last call, in the order in which they were
   * first reached.
   */
  take(): Int32Array {
    const places = this.#reached.slice(0, this.#count);
    for (const slot of places) this.#isReached[slot] = 0;
    this.#count = this.#context = 0;
    return places;
  }
}
