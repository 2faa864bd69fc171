/** Picks keys at random. The same sequence of calls always gives the same keys. */
export class RandomKeys {
  #turn = 0;

  /** A number from 0 to `count - 1`. */
  below(count: number): number {
    const bits = Math.imul(++this.#turn, 0x9e3779b1);
    return (Math.imul(bits ^ bits >>> 15, 0x85ebca6b) >>> 12) % count;
  }

  next(keys: readonly string[]): string {
    return keys[this.below(keys.length)];
  }
}
