import { scalesOf } from "./flash_colours.ts";
import type { Grid } from "./flash_grid.ts";
import { AreaSums } from "./flash_sums.ts";
import {
  type Change,
  type Counts,
  SCALE_BITS,
  SCALE_MASK,
  Transitions,
} from "./flash_transitions.ts";

export interface Limits {
  /** The step in luminance that counts as a transition. */
  step: number;
  /** The share of a field that must change together. WCAG's is a quarter. */
  share: number;
  /** The number of swings that a field may make in a second. WCAG allows six. */
  mostSwings: number;
}

/**
 * How long a swing counts towards the limit: WCAG's one second, plus a margin for the display's
 * delay.
 */
export const MEMORY_MS = 1100;
/**
 * A darker picture may be delayed this long instead of dimming. That lets the CPC's flashing inks,
 * at 2.5 Hz, go undimmed.
 */
const LONGEST_WAIT_MS = 200;
/**
 * Fields are measured only once this fraction of a field has changed, so that a small sprite costs
 * little.
 */
const LEAST_CHANGE = 0.005;
/** How many swings each field remembers. It is a power of two. */
const HISTORY = 8;
/**
 * A field is divided into this many parts each way. Rises and falls cancel out only within one
 * part.
 */
const PARTS = 4;

/** The state of every field of view on one scale, by the field's top left tile. */
interface Fields {
  /**
   * How many more pixels have risen than fallen since the field was darkest. `fallen` is the
   * opposite.
   */
  risen: Int32Array;
  fallen: Int32Array;
  /** The last swing: 1 for up, -1 for down, and 0 for a reversal. */
  way: Int8Array;
  /**
   * 1 while the last swing may still be under way in a field that is not aligned with the tiles.
   */
  isOpen: Uint8Array;
  swings: Uint8Array;
  /** When each of the last swings is forgotten. */
  history: Float64Array;
}

/**
 * Counts the flashes in each field of view. A flash is two swings, one up and one down.
 *
 * A field swings up when the pixels that have risen outnumber those that have fallen by a quarter
 * of its area, however slowly, and swings down in the opposite case. It also swings when it
 * reverses, as a chessboard does: its rises and falls cancel, but are too many or too far apart to
 * blend. Scrolling scenery does neither, since its rises and falls are few at a time and lie side
 * by side.
 */
export class FlashMeter {
  readonly #transitions: Transitions;
  readonly #counts: Counts;
  readonly #fields: Fields[] = [];
  readonly #rises: AreaSums;
  readonly #falls: AreaSums;
  /**
   * How many pixels make a swing or a reversal. These are below WCAG's figures, to allow for errors
   * in measuring.
   */
  readonly #swingArea: number;
  readonly #reversalArea: number;
  readonly #unbalancedArea: number;
  readonly #leastEachWay: number;
  /** A swing of this many pixels is complete wherever the field lies. */
  readonly #completeArea: number;
  /** Until this time, some field has at most one swing left before its limit. */
  #atLimitUntilMs = 0;

  constructor(readonly grid: Grid, readonly limits: Limits, palette: number[], first: Uint8Array) {
    const { columns, rows, fieldArea, error } = grid;
    this.#transitions = new Transitions(grid, scalesOf(palette, limits.step), first);
    this.#counts = {
      rises: new Int32Array(columns * rows),
      falls: new Int32Array(columns * rows),
      total: 0,
    };
    this.#rises = new AreaSums(grid);
    this.#falls = new AreaSums(grid);
    // The error counts twice: the nearest field can both miss rises and take in falls.
    this.#swingArea = fieldArea * (limits.share - 2 * error - 2 * LEAST_CHANGE);
    this.#reversalArea = fieldArea * limits.share;
    // Every part has edges of its own, so the sum over the parts is less exact.
    this.#unbalancedArea = fieldArea * (limits.share - 2 * error);
    this.#leastEachWay = fieldArea * limits.share * (1 / PARTS - 4 * error);
    this.#completeArea = fieldArea * (limits.share + 2 * error);
  }

  /**
   * Checks a change without recording it. It calls `mustNotRise` with each tile whose rise would be
   * a swing too many, and returns whether some fall would be one.
   */
  check(change: Change, nowMs: number, mustNotRise: (tile: number) => void): boolean {
    if (nowMs >= this.#atLimitUntilMs) return false;
    const { columns, fieldColumns, fieldRows } = this.grid;
    const counts = structuredClone(this.#counts);
    if (!this.#transitions.count(change, counts, true)) return false;
    /** For each tile, the number of rows from it down that lie in a field with an excess. */
    const covered = new Uint8Array(counts.rises.length);
    let fallsTooSoon = false;
    this.#eachField(counts, ({ risen, fallen, way, swings, history }, at, netRise, reversed) => {
      const oldest = swings[at] + 1 - this.limits.mostSwings;
      const isFull = history[slotOf(at, oldest)] > nowMs;
      if (reversed > 0 || (way[at] <= 0 && risen[at] + netRise >= this.#swingArea)) {
        // Dimming can stop a rise but not a fall, so a rise must leave room for its fall.
        const fallWaitMs = history[slotOf(at, oldest + 1)] - nowMs;
        if (isFull || fallWaitMs > LONGEST_WAIT_MS) covered.fill(fieldRows, at, at + fieldColumns);
      } else if (way[at] >= 0 && fallen[at] - netRise >= this.#swingArea) {
        fallsTooSoon ||= isFull;
      }
    });
    for (let tile = 0; tile < covered.length; tile++) {
      if (covered[tile - columns] > covered[tile]) covered[tile] = covered[tile - columns] - 1;
      if (covered[tile] > 0 && counts.rises[tile] !== 0) mustNotRise(tile);
    }
    return fallsTooSoon;
  }

  /** Records a change. If any field swung, it calls `changed` with each tile that took part. */
  add(change: Change, nowMs: number, changed?: (tile: number) => void): void {
    const counts = this.#counts;
    this.#transitions.count(change, counts, false);
    if (counts.total < LEAST_CHANGE * this.grid.fieldArea) return;
    let hasSwung = false;
    this.#eachField(counts, (fields, at, netRise, reversed) => {
      const reverses = reversed > 0;
      const { risen, fallen, way, isOpen, swings, history } = fields;
      risen[at] = Math.max(0, risen[at] + netRise);
      fallen[at] = Math.max(0, fallen[at] - netRise);
      const swingsUp = way[at] <= 0 && risen[at] >= this.#swingArea;
      const swingsDown = way[at] >= 0 && fallen[at] >= this.#swingArea;
      if (swingsUp || swingsDown || reverses) {
        way[at] = reverses ? 0 : swingsUp ? 1 : -1;
        if (way[at] >= 0) fallen[at] = 0;
        if (way[at] <= 0) risen[at] = 0;
        swings[at]++;
        hasSwung = true;
      } else if (!isOpen[at] || netRise === 0 || netRise * way[at] < 0) return;
      // The error margin makes a swing count early, so its time is updated until it is certainly
      // complete.
      const size = way[at] === 0 ? reversed : (way[at] > 0 ? risen : fallen)[at];
      isOpen[at] = Number(size < this.#completeArea);
      history[slotOf(at, swings[at])] = nowMs + MEMORY_MS;
      const freeAtMs = history[slotOf(at, swings[at] + 2 - this.limits.mostSwings)];
      if (freeAtMs > this.#atLimitUntilMs) this.#atLimitUntilMs = freeAtMs;
    });
    if (hasSwung && changed) {
      counts.rises.forEach((rises, tile) => rises | counts.falls[tile] && changed(tile));
    }
    counts.rises.fill(0);
    counts.falls.fill(0);
    counts.total = 0;
  }

  /** Visits each field on each scale, if any of its pixels has made a transition. */
  #eachField(
    counts: Counts,
    visit: (fields: Fields, at: number, netRise: number, reversed: number) => void,
  ): void {
    const { columns, rows, fieldColumns, fieldRows } = this.grid;
    const { rises: allRises, falls: allFalls } = counts;
    let [used, first, last] = [0, Infinity, 0];
    for (let tile = 0; tile < allRises.length; tile++) {
      if ((allRises[tile] | allFalls[tile]) === 0) continue;
      used |= allRises[tile] | allFalls[tile];
      first = Math.min(first, last = tile);
    }
    const firstRow = Math.max(0, Math.floor(first / columns) - fieldRows + 1);
    const lastRow = Math.min(Math.floor(last / columns), rows - fieldRows);
    for (let scale = 0; used !== 0; scale++, used >>= SCALE_BITS) {
      if ((used & SCALE_MASK) === 0) continue;
      const fields = this.#fields[scale] ??= newFields(columns * rows);
      this.#rises.fill(allRises, scale);
      this.#falls.fill(allFalls, scale);
      for (let y = firstRow; y <= lastRow; y++) {
        for (let x = 0; x + fieldColumns <= columns; x++) {
          const rises = this.#rises.total(x, y, x + fieldColumns, y + fieldRows);
          const falls = this.#falls.total(x, y, x + fieldColumns, y + fieldRows);
          if (rises + falls === 0) continue;
          visit(fields, y * columns + x, rises - falls, this.#reversedIn(x, y, rises, falls));
        }
      }
    }
  }

  /**
   * The size of a field's reversal in pixels, or 0 if it makes none. It reverses if a quarter of it
   * rises and another quarter falls, or if a quarter in all rises and falls in separate parts.
   */
  #reversedIn(x: number, y: number, rises: number, falls: number): number {
    const eachWay = Math.min(rises, falls);
    if (eachWay >= this.#completeArea) return eachWay;
    if (rises + falls < this.#swingArea || eachWay < this.#leastEachWay) return 0;
    const { fieldColumns, fieldRows } = this.grid;
    let unbalanced = 0;
    for (let down = 0; down < PARTS; down++) {
      const top = y + (down * fieldRows / PARTS | 0);
      const bottom = y + ((down + 1) * fieldRows / PARTS | 0);
      for (let across = 0; across < PARTS; across++) {
        const left = x + (across * fieldColumns / PARTS | 0);
        const right = x + ((across + 1) * fieldColumns / PARTS | 0);
        unbalanced += Math.abs(
          this.#rises.total(left, top, right, bottom) - this.#falls.total(left, top, right, bottom),
        );
      }
    }
    // A field that lies between the grid's could make up a small shortfall of either kind.
    const shortfall = Math.max(0, this.#reversalArea - rises) +
      Math.max(0, this.#reversalArea - falls);
    const reverses = shortfall <= this.grid.error * this.grid.fieldArea ||
      unbalanced >= this.#unbalancedArea;
    return reverses ? Math.min(Math.max(eachWay, unbalanced), PARTS * eachWay) : 0;
  }
}

function newFields(length: number): Fields {
  return {
    risen: new Int32Array(length),
    fallen: new Int32Array(length),
    way: new Int8Array(length),
    isOpen: new Uint8Array(length),
    swings: new Uint8Array(length),
    history: new Float64Array(length * HISTORY),
  };
}

function slotOf(field: number, swing: number): number {
  return field * HISTORY + (swing & HISTORY - 1);
}
