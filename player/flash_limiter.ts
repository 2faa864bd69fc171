import type { MachineSpec, Rectangle } from "../emu/machine.ts";

/** Decides what is shown of each picture, and finds the rows that need drawing again. */
export class FlashLimiter {
  /** Palette indexes, laid out like the machine's picture. */
  readonly shown: Uint8Array;
  /** The rows that the last update changed, `bottom` excluded. */
  top = 0;
  bottom = 0;
  /** Something is being held back, so update again even if the picture stays the same. */
  holding = false;
  enabled = true;

  constructor(readonly picture: MachineSpec["picture"], readonly view: Rectangle) {
    this.shown = new Uint8Array(picture.width * picture.height);
  }

  update(pixels: Uint8Array, _nowMs: number): void {
    const words = new Int32Array(pixels.buffer, pixels.byteOffset, pixels.length / 4);
    const shown = new Int32Array(this.shown.buffer);
    let first = 0;
    let last = words.length;
    while (first < last && words[first] === shown[first]) first++;
    while (last > first && words[last - 1] === shown[last - 1]) last--;
    this.shown.set(pixels);
    this.top = Math.floor(first * 4 / this.picture.width);
    this.bottom = Math.ceil(last * 4 / this.picture.width);
  }
}
