import type { Scale } from "./flash_colours.ts";
import type { Grid } from "./flash_grid.ts";

/**
 * A tile's count is one number that packs a count for each `Scale`, with this many bits for each.
 */
export const SCALE_BITS = 10;
export const SCALE_MASK = (1 << SCALE_BITS) - 1;
/**
 * A pixel's state is a number in base `RADIX`, with two digits for each scale. The digits are its
 * valley and its peak: the lowest and highest colours that it has had since its last transition. A
 * pixel that last rose can only fall next, so its valley is `NONE`. Likewise a pixel that last fell
 * has a peak of `NONE`. Until its first transition, a pixel has both.
 */
const NONE = 0x100;
const RADIX = NONE + 1;
const CACHE_BITS = 12;

/** How many pixels in each tile have made a transition, on each scale. */
export interface Counts {
  rises: Int32Array;
  falls: Int32Array;
  /** The number of pixels that made a transition, over all tiles. */
  total: number;
}

/** Two pictures, which differ only in the rows from `top` up to, but not including, `bottom`. */
export interface Change {
  before: Uint8Array;
  after: Uint8Array;
  top: number;
  bottom: number;
}

export function changeBetween(before: Uint8Array, after: Uint8Array, width: number): Change {
  const [wordsBefore, wordsAfter] = [new Int32Array(before.buffer), new Int32Array(after.buffer)];
  let first = 0;
  let end = wordsAfter.length;
  while (first < end && wordsBefore[first] === wordsAfter[first]) first++;
  if (first === end) return { before, after, top: 0, bottom: 0 };
  while (wordsBefore[end - 1] === wordsAfter[end - 1]) end--;
  return { before, after, top: Math.floor(4 * first / width), bottom: Math.ceil(4 * end / width) };
}

/** Makes `before` the same as `after`. */
export function applyChange({ before, after, top, bottom }: Change, width: number): void {
  before.set(after.subarray(top * width, bottom * width), top * width);
}

/** Follows each pixel's peaks and valleys, so that a gradual fade is one transition. */
export class Transitions {
  readonly #states: Float64Array;
  /** Recent results of `#step`, five numbers each: state, colour, next state, rises and falls. */
  readonly #cache = new Float64Array(5 << CACHE_BITS).fill(-1);

  constructor(readonly grid: Grid, readonly scales: Scale[], first: Uint8Array) {
    this.#states = new Float64Array(first);
    const inEveryDigit = (RADIX ** (2 * scales.length) - 1) / (RADIX - 1);
    for (let at = 0; at < first.length; at++) this.#states[at] *= inEveryDigit;
  }

  /**
   * Adds a new picture's transitions to `counts`, and returns whether there were any. If `isTrial`
   * is set, the pixels' states are left as they were.
   */
  count({ before, after, top, bottom }: Change, counts: Counts, isTrial: boolean): boolean {
    const { width } = this.grid;
    const [wordsBefore, wordsAfter] = [new Int32Array(before.buffer), new Int32Array(after.buffer)];
    const total = counts.total;
    for (let y = top; y < bottom; y++) {
      const end = (y + 1) * width >> 2;
      for (let word = y * width >> 2; word < end; word++) {
        const first = word;
        while (word < end && wordsBefore[word] !== wordsAfter[word]) word++;
        if (word > first) this.#countRun(after, y, 4 * first, 4 * word, counts, isTrial);
      }
    }
    return counts.total > total;
  }

  /**
   * Counts the transitions in part of one row. Neighbouring pixels mostly have the same state and
   * colour, so each stretch of such pixels is handled at once.
   */
  #countRun(
    after: Uint8Array,
    y: number,
    at: number,
    end: number,
    counts: Counts,
    isTrial: boolean,
  ): void {
    const { width, columns, shiftX, shiftY } = this.grid;
    const states = this.#states;
    const cache = this.#cache;
    const firstTile = (y >> shiftY) * columns;
    while (at < end) {
      const state = states[at];
      const colour = after[at];
      const slot = 5 * (Math.imul(state ^ colour << 23, 0x9e3779b1) >>> 32 - CACHE_BITS);
      if (cache[slot] !== state || cache[slot + 1] !== colour) {
        cache.set(this.#step(state, colour), slot);
      }
      const next = isTrial ? state : cache[slot + 2];
      const rise = cache[slot + 3] | 0;
      const fall = cache[slot + 4] | 0;
      let x = at - y * width;
      do states[at++] = next; while (at < end && states[at] === state && after[at] === colour);
      if ((rise | fall) === 0) continue;
      const right = at - y * width;
      counts.total += right - x;
      while (x < right) {
        const column = x >> shiftX;
        const pixels = Math.min(right, column + 1 << shiftX) - x;
        counts.rises[firstTile + column] += pixels * rise;
        counts.falls[firstTile + column] += pixels * fall;
        x += pixels;
      }
    }
  }

  #step(state: number, colour: number): number[] {
    let [next, rises, falls] = [0, 0, 0];
    this.scales.forEach(({ levels, isTransition }, scale) => {
      const place = RADIX ** (2 * scale);
      let valley = Math.floor(state / place) % RADIX;
      let peak = Math.floor(state / (place * RADIX)) % RADIX;
      if (valley !== NONE && levels[colour] < levels[valley]) valley = colour;
      if (peak !== NONE && levels[colour] > levels[peak]) peak = colour;
      if (valley !== NONE && isTransition(valley, colour)) {
        [valley, peak] = [NONE, colour];
        rises |= 1 << scale * SCALE_BITS;
      } else if (peak !== NONE && isTransition(peak, colour)) {
        [valley, peak] = [colour, NONE];
        falls |= 1 << scale * SCALE_BITS;
      }
      next += (valley + RADIX * peak) * place;
    });
    return [state, colour, next, rises, falls];
  }
}
