/**
 * Measures flashing as WCAG 2.3.1 defines it. These terms are used throughout:
 *
 * - A field is any rectangle of the picture that fills ten degrees of the viewer's vision.
 * - A scale is a measure of colour: luminance, or one of two kinds of redness.
 * - A transition is one pixel's rise or fall on a scale, by enough to count.
 * - A swing is a rise or fall of a large part of a field. A flash is two swings, up and down.
 * - The error is how far a measurement can be out, since only fields that line up with the grid's
 *   tiles are measured.
 */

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
  /**
   * The fraction of a field's area that must change to make a swing. WCAG's figure is a quarter.
   */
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
 * A picture that darkens too soon may be delayed by up to this long, which avoids dimming. That
 * lets the CPC's flashing inks, at 2.5 Hz, go undimmed.
 */
const LONGEST_WAIT_MS = 200;
/**
 * Transitions accumulate until they cover this fraction of a field's area, and only then are the
 * fields measured. That keeps a small moving sprite cheap.
 */
const LEAST_CHANGE = 0.005;
/**
 * How many swings each field remembers. It must be a power of two, since `slotOf` uses it as a
 * mask.
 */
const HISTORY = 8;
/**
 * To detect a reversal, a field is divided into this many parts across and down. Rises and falls
 * cancel out only within one part.
 */
const PARTS = 4;

/** The state of every field on one scale. Each array is indexed by the field's top left tile. */
interface Fields {
  /**
   * `risen` is how many more pixels have risen than fallen since the field was darkest. `fallen` is
   * how many more have fallen than risen since it was brightest.
   */
  risen: Int32Array;
  fallen: Int32Array;
  /**
   * The direction of the last swing: 1 for up, -1 for down, and 0 for a reversal or no swing yet.
   */
  direction: Int8Array;
  /**
   * 1 while the last swing may be unfinished in a nearby field that does not line up with the
   * tiles, and so is not measured.
   */
  isUnfinished: Uint8Array;
  swings: Uint8Array;
  /** The times at which the field's last swings stop counting towards the limit. See `slotOf`. */
  history: Float64Array;
}

/**
 * Counts the flashes in each field.
 *
 * A field swings up when the pixels that have risen outnumber those that have fallen by `share` of
 * its area, however slowly that happens. It swings down in the opposite case. A reversal, as when a
 * chessboard swaps its colours, is also a swing: its rises and falls are equal in number, but are
 * too many or too far apart for the eye to blend. Scrolling scenery makes no swing, since its rises
 * and falls are few at a time and lie side by side.
 */
export class FlashMeter {
  readonly #transitions: Transitions;
  readonly #counts: Counts;
  readonly #fields: Fields[] = [];
  readonly #rises: AreaSums;
  readonly #falls: AreaSums;
  /**
   * How many pixels make a swing or a reversal. The figures for swings and for unbalanced parts
   * are below WCAG's, to allow for the error.
   */
  readonly #swingArea: number;
  readonly #reversalArea: number;
  readonly #unbalancedArea: number;
  /** A reversal needs at least this many rising pixels, and as many falling pixels. */
  readonly #leastEachWay: number;
  /**
   * Once this many pixels have changed, the swing is complete even in nearby fields that do not
   * line up with the tiles.
   */
  readonly #completeArea: number;
  /**
   * Until this time, some field has at most one swing left before its limit. After it, `check` has
   * nothing to do.
   */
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
    // The error counts twice: the nearest measured field can both miss rises and take in falls.
    this.#swingArea = fieldArea * (limits.share - 2 * error - 2 * LEAST_CHANGE);
    this.#reversalArea = fieldArea * limits.share;
    // Every part has edges of its own, so the sum over the parts is less exact.
    this.#unbalancedArea = fieldArea * (limits.share - 2 * error);
    this.#leastEachWay = fieldArea * limits.share * (1 / PARTS - 4 * error);
    this.#completeArea = fieldArea * (limits.share + 2 * error);
  }

  /**
   * Checks a change without recording it. It calls `mustNotRise` with each tile whose rise would
   * take a field over its limit. Returns whether a fall would take any field over its limit.
   */
  check(change: Change, nowMs: number, mustNotRise: (tile: number) => void): boolean {
    if (nowMs >= this.#atLimitUntilMs) return false;
    const { columns, fieldColumns, fieldRows } = this.grid;
    const counts = structuredClone(this.#counts);
    if (!this.#transitions.count(change, counts, /* isTrial */ true)) return false;
    /**
     * For each tile that is in a field over its limit, how many of the field's rows remain,
     * counting the tile's own. Only a field's top row is set at first, and the last loop fills in
     * the rest.
     */
    const rowsOverLimit = new Uint8Array(counts.rises.length);
    let fallsTooSoon = false;
    this.#eachField(
      counts,
      ({ risen, fallen, direction, swings, history }, field, netRise, reversalSize) => {
        const oldestSwing = swings[field] + 1 - this.limits.mostSwings;
        const isAtLimit = history[slotOf(field, oldestSwing)] > nowMs;
        if (
          reversalSize > 0 || (direction[field] <= 0 && risen[field] + netRise >= this.#swingArea)
        ) {
          // Dimming can prevent a rise but not a fall. So a rise is allowed only if the fall that
          // follows it would not have to be delayed for too long.
          const fallWaitMs = history[slotOf(field, oldestSwing + 1)] - nowMs;
          if (isAtLimit || fallWaitMs > LONGEST_WAIT_MS) {
            rowsOverLimit.fill(
              fieldRows,
              field,
              field + fieldColumns,
            );
          }
        } else if (direction[field] >= 0 && fallen[field] - netRise >= this.#swingArea) {
          fallsTooSoon ||= isAtLimit;
        }
      },
    );
    for (let tile = 0; tile < rowsOverLimit.length; tile++) {
      if (rowsOverLimit[tile - columns] > rowsOverLimit[tile]) {
        rowsOverLimit[tile] = rowsOverLimit[tile - columns] - 1;
      }
      if (rowsOverLimit[tile] > 0 && counts.rises[tile] !== 0) mustNotRise(tile);
    }
    return fallsTooSoon;
  }

  /**
   * Records a change. If any field swung, it calls `changed` with each tile that had a transition.
   */
  add(change: Change, nowMs: number, changed?: (tile: number) => void): void {
    const counts = this.#counts;
    this.#transitions.count(change, counts, /* isTrial */ false);
    if (counts.total < LEAST_CHANGE * this.grid.fieldArea) return;
    let hasSwung = false;
    this.#eachField(counts, (fields, field, netRise, reversalSize) => {
      const reverses = reversalSize > 0;
      const { risen, fallen, direction, isUnfinished, swings, history } = fields;
      risen[field] = Math.max(0, risen[field] + netRise);
      fallen[field] = Math.max(0, fallen[field] - netRise);
      const swingsUp = direction[field] <= 0 && risen[field] >= this.#swingArea;
      const swingsDown = direction[field] >= 0 && fallen[field] >= this.#swingArea;
      if (swingsUp || swingsDown || reverses) {
        direction[field] = reverses ? 0 : swingsUp ? 1 : -1;
        if (direction[field] >= 0) fallen[field] = 0;
        if (direction[field] <= 0) risen[field] = 0;
        swings[field]++;
        hasSwung = true;
      } else if (!isUnfinished[field] || netRise === 0 || netRise * direction[field] < 0) return;
      // The margin for error makes a swing count before it is complete. So the swing's time keeps
      // moving forward until it is certainly complete.
      const size = direction[field] === 0
        ? reversalSize
        : (direction[field] > 0 ? risen : fallen)[field];
      isUnfinished[field] = Number(size < this.#completeArea);
      history[slotOf(field, swings[field])] = nowMs + MEMORY_MS;
      const freeAtMs = history[slotOf(field, swings[field] + 2 - this.limits.mostSwings)];
      if (freeAtMs > this.#atLimitUntilMs) this.#atLimitUntilMs = freeAtMs;
    });
    if (hasSwung && changed) {
      counts.rises.forEach((rises, tile) => rises | counts.falls[tile] && changed(tile));
    }
    counts.rises.fill(0);
    counts.falls.fill(0);
    counts.total = 0;
  }

  /**
   * Calls `visit` for each field on each scale, skipping fields in which no pixel made a
   * transition.
   */
  #eachField(
    counts: Counts,
    visit: (fields: Fields, field: number, netRise: number, reversalSize: number) => void,
  ): void {
    const { columns, rows, fieldColumns, fieldRows } = this.grid;
    const { rises: allRises, falls: allFalls } = counts;
    let [usedScales, firstTile, lastTile] = [0, Infinity, 0];
    for (let tile = 0; tile < allRises.length; tile++) {
      if ((allRises[tile] | allFalls[tile]) === 0) continue;
      usedScales |= allRises[tile] | allFalls[tile];
      firstTile = Math.min(firstTile, lastTile = tile);
    }
    const firstRow = Math.max(0, Math.floor(firstTile / columns) - fieldRows + 1);
    const lastRow = Math.min(Math.floor(lastTile / columns), rows - fieldRows);
    for (let scale = 0; usedScales !== 0; scale++, usedScales >>= SCALE_BITS) {
      if ((usedScales & SCALE_MASK) === 0) continue;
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
   * The size of a field's reversal in pixels, or 0 if it makes none. A field reverses if `share` of
   * it rises while another `share` falls. It also reverses if rises and falls together cover
   * `share` of it, but lie in separate parts and so do not cancel.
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
    // A small shortfall of rises or falls is forgiven, since a nearby field that does not line up
    // with the tiles could make it up.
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
    direction: new Int8Array(length),
    isUnfinished: new Uint8Array(length),
    swings: new Uint8Array(length),
    history: new Float64Array(length * HISTORY),
  };
}

function slotOf(field: number, swing: number): number {
  return field * HISTORY + (swing & HISTORY - 1);
}
