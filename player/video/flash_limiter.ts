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
 * after they stop.
 */
export class FlashLimiter {
  /** Indexes into `palette`, laid out like the machine's picture. */
  readonly shown: Uint8Array;
  /** The 0xRRGGBB to draw each index in. It is a new array whenever it changes. */
  palette: number[] = [];
  /** The rows that the last update changed, `bottom` excluded. */
  top = 0;
  bottom = 0;
  /**
   * True if the last picture was delayed, because showing it would have ended a flash too soon.
   * Call `update` again.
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

  /** While this is true, update again even if the picture stays the same. */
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

  /** Returns the change to show, having told the meter of it. */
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
    // Dimming a tile darkens it, which is itself a change that the fields around it must allow.
    do {
      dimsMore = false;
      change = changeBetween(this.shown, this.#dimmer?.apply(pixels) ?? pixels, width);
      this.isWaiting = meter.check(change, nowMs, dim);
    } while (dimsMore);
    if (this.isWaiting) return { ...change, top: 0, bottom: 0 };
    meter.add(change, nowMs);
    return change;
  }

  /** The first picture is not a change, and the page is waiting for it, so no meter is made yet. */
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
