import { type FlashMeter, MEMORY_MS } from "./flash_meter.ts";
import { applyChange, changeBetween } from "./flash_transitions.ts";

/**
 * Adding this to a palette index gives the faded form of that colour. No machine has more colours
 * than this, so the indexes never collide.
 */
export const FADED = 0x80;

/** Fades some tiles of a picture, each until a second after it has stopped flashing. */
export class Dimmer {
  /** The machine's undimmed picture, as the meter last saw it. */
  readonly #source: Uint8Array;
  /** The time until which each tile stays dim, or 0 if it is not dim. */
  readonly #untilMs: Float64Array;
  /** Holds `FADED` for each pixel of a dim tile, and 0 for the other pixels. */
  readonly #mask: Uint8Array;
  readonly #dimmed: Uint8Array;

  /**
   * `meter` measures the undimmed picture. It must have been made with `pixels` as its first
   * picture.
   */
  constructor(readonly meter: FlashMeter, pixels: Uint8Array) {
    this.#source = pixels.slice();
    this.#untilMs = new Float64Array(meter.grid.columns * meter.grid.rows);
    this.#mask = new Uint8Array(pixels.length);
    this.#dimmed = new Uint8Array(pixels.length);
  }

  /** Dims a tile, or keeps it dim for longer. Returns false if the tile was dim already. */
  dim(tile: number, nowMs: number): boolean {
    const wasBright = this.#untilMs[tile] === 0;
    this.#untilMs[tile] = nowMs + MEMORY_MS;
    this.#fillMask(tile, FADED);
    return wasBright;
  }

  /** Takes in the machine's next picture. Returns whether any tile is still dim. */
  follow(pixels: Uint8Array, nowMs: number): boolean {
    const untilMs = this.#untilMs;
    const { width } = this.meter.grid;
    const change = changeBetween(this.#source, pixels, width);
    this.meter.add(change, nowMs, (tile) => untilMs[tile] &&= nowMs + MEMORY_MS);
    applyChange(change, width);
    let isAnyDim = false;
    for (let tile = 0; tile < untilMs.length; tile++) {
      if (untilMs[tile] > nowMs) isAnyDim = true;
      else if (untilMs[tile] > 0) this.#fillMask(tile, untilMs[tile] = 0);
    }
    return isAnyDim;
  }

  /** Returns the picture with its dim tiles faded. The array is reused by the next call. */
  apply(pixels: Uint8Array): Uint8Array {
    const [own, mask, dimmed] = [pixels, this.#mask, this.#dimmed]
      .map(({ buffer }) => new Int32Array(buffer));
    for (let word = 0; word < own.length; word++) dimmed[word] = own[word] | mask[word];
    return this.#dimmed;
  }

  #fillMask(tile: number, value: number): void {
    const { width, columns, shiftX, shiftY } = this.meter.grid;
    const corner = (Math.floor(tile / columns) << shiftY) * width + (tile % columns << shiftX);
    for (let line = 0; line < 1 << shiftY; line++) {
      this.#mask.fill(value, corner + line * width, corner + line * width + (1 << shiftX));
    }
  }
}
