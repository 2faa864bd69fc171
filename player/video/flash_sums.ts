import type { Grid } from "./flash_grid.ts";
import { SCALE_BITS, SCALE_MASK } from "./flash_transitions.ts";

/** A summed-area table of one scale's counts, which gives the total in any rectangle of tiles. */
export class AreaSums {
  /** The table has an extra first row and column of zeros. */
  readonly #sums: Int32Array;

  constructor(readonly grid: Grid) {
    this.#sums = new Int32Array((grid.columns + 1) * (grid.rows + 1));
  }

  fill(counts: Int32Array, scale: number): void {
    const { columns } = this.grid;
    const sums = this.#sums;
    for (let tile = 0, to = columns + 2; tile < counts.length; to++) {
      for (let x = 0, inRow = 0; x < columns; x++, tile++, to++) {
        inRow += counts[tile] >> scale * SCALE_BITS & SCALE_MASK;
        sums[to] = inRow + sums[to - columns - 1];
      }
    }
  }

  total(left: number, top: number, right: number, bottom: number): number {
    const sums = this.#sums;
    const stride = this.grid.columns + 1;
    return sums[bottom * stride + right] - sums[bottom * stride + left] -
      sums[top * stride + right] + sums[top * stride + left];
  }
}
