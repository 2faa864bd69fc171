import type { MachineSpec, Rectangle } from "../../emu/machine.ts";
import { faded } from "./flash_colours.ts";
import { Dimmer, FADED } from "./flash_dimmer.ts";
import { type Grid, gridOf } from "./flash_grid.ts";
import { FlashMeter, type Limits } from "./flash_meter.ts";
import { applyChange, type Change, changeBetween } from "./flash_transitions.ts";

const STANDARD: Limits = { step: 0.1, share: 0.25, mostSwings: 6 };
const CALM: Limits = { step: 0.05, share: 0.12, mostSwings: 3 };

/**
 * Keeps flashing within the limits of WCAG 2.3.1, and finds the rows that need redrawing. When one
 * more flash would break the limit, the flashing tiles are drawn in faded colours until a second
 * after they stop. flash_meter.ts explains how flashes are counted.
 */
export class FlashLimiter {
  /** Indexes into `palette`, laid out like the machine's picture. */
  readonly shown: Uint8Array;
  /**
   * The 0xRRGGBB colour of each index. The array is replaced, never changed in place, so callers
   * can compare it by identity.
   */
  palette: number[] = [];
  /** The last update changed the rows from `top` up to, but not including, `bottom`. */
  top = 0;
  bottom = 0;
  /**
   * True if the last picture was held back, because showing it now would have completed one flash
   * too many. Call `update` again to show it.
   */
  isWaiting = false;
  enabled = true;
  /** Set this for users who prefer reduced motion. It makes the limits stricter. */
  calm = false;

  readonly #grid: Grid;
  #limits: Limits | undefined;
  /** Measures the pictures as they are shown, after any dimming. */
  #meter: FlashMeter | undefined;
  #dimmer: Dimmer | undefined;

  constructor(readonly picture: MachineSpec["picture"], view: Rectangle) {
    this.shown = new Uint8Array(picture.width * picture.height);
    this.#grid = gridOf(picture, view);
  }

  /**
   * While this is true, call `update` even if the picture stays the same, so that the dimming can
   * end.
   */
  get isDimming(): boolean {
    return this.#dimmer !== undefined;
  }

  update(pixels: Uint8Array, nowMs: number): void {
    const limits = this.calm ? CALM : STANDARD;
    this.isWaiting = false;
    if (!this.enabled || limits !== this.#limits) this.#meter = this.#dimmer = undefined;
    if (limits !== this.#limits) return this.#restart(pixels, limits);
    const change = this.enabled
      ? this.#limited(pixels, nowMs)
      : changeBetween(this.shown, pixels, this.picture.width);
    [this.top, this.bottom] = [change.top, change.bottom];
    applyChange(change, this.picture.width);
  }

  /**
   * Dims or delays the picture as needed. Returns the change to show, and records it in the meter.
   */
  #limited(pixels: Uint8Array, nowMs: number): Change {
    const meter = this.#meter ??= this.#newMeter(this.shown);
    const { width } = this.picture;
    if (this.#dimmer?.follow(pixels, nowMs) === false) this.#dimmer = undefined;
    let change: Change;
    let dimsMore: boolean;
    const dim = (tile: number): void => {
      this.#dimmer ??= new Dimmer(this.#newMeter(pixels), pixels);
      if (this.#dimmer.dim(tile, nowMs)) dimsMore = true;
    };
    // Dimming a tile is itself a change, which may take nearby fields over the limit. So the check
    // repeats until no more tiles are dimmed.
    do {
      dimsMore = false;
      change = changeBetween(this.shown, this.#dimmer?.apply(pixels) ?? pixels, width);
      this.isWaiting = meter.check(change, nowMs, dim);
    } while (dimsMore);
    if (this.isWaiting) return { ...change, top: 0, bottom: 0 };
    meter.add(change, nowMs);
    return change;
  }

  /**
   * Shows a first picture under new limits. One picture cannot flash, so making the meter is put
   * off, which gets the first frame on screen sooner.
   */
  #restart(pixels: Uint8Array, limits: Limits): void {
    const { palette, height } = this.picture;
    const own = Array.from({ length: FADED }, (_, index) => palette[index] ?? 0);
    this.palette = [...own, ...palette.map((rgb) => faded(rgb, limits.step))];
    this.#limits = limits;
    this.shown.set(pixels);
    this.top = 0;
    this.bottom = height;
  }

  #newMeter(first: Uint8Array): FlashMeter {
    return new FlashMeter(this.#grid, this.#limits!, this.palette, first);
  }
}
