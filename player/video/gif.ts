/** An animated GIF of a machine's picture. It needs no DOM, so the command line uses it too. */

import { GifWriter } from "omggif";
import type { MachineSpec, Rectangle } from "../../emu/machine.ts";

/** GIF frame delays are in hundredths of a second, called ticks here. */
const TICKS_PER_SECOND = 100;
/** Browsers slow a frame of fewer ticks than this to a tenth of a second. */
const LEAST_TICKS = 2;
const MOST_TICKS = 0xffff;
const LEAST_WIDTH = 512;
/**
 * How far a pixel's aspect ratio may be from the true ratio. Some error is allowed so that every
 * pixel can be a block of the same whole size.
 */
const SHAPE_TOLERANCE = 0.1;

/** Call `add` after each of the machine's frames, and then `finish`. */
export class GifRecorder {
  readonly #writer: GifWriter;
  readonly #bytes: number[] = [];
  readonly #scale: { x: number; y: number };
  /** The whole of the last picture that was accepted for the GIF. */
  readonly #shown: Uint8Array;
  /**
   * The picture that has yet to be written. Its duration is not known until the next picture
   * arrives.
   */
  #waiting: { area: Rectangle; tick: number } | undefined;
  #frames = 0;

  constructor(readonly spec: MachineSpec, readonly view: Rectangle) {
    const { width, height, pixelAspect, palette } = spec.picture;
    const { x, y } = this.#scale = scaleFor(view.width, pixelAspect);
    const length = 2 ** Math.max(1, Math.ceil(Math.log2(palette.length)));
    this.#shown = new Uint8Array(width * height);
    this.#writer = new GifWriter(this.#bytes, view.width * x, view.height * y, {
      palette: Array.from({ length }, (_, index) => palette[index] ?? 0),
      loop: 0,
    });
  }

  /** `pixels` is the machine's whole picture. */
  add(pixels: Uint8Array): void {
    const tick = this.#tickAt(this.#frames++);
    if (this.#waiting && tick - this.#waiting.tick < LEAST_TICKS) return;
    const area = this.#waiting ? this.#changeTo(pixels) : this.view;
    if (!area) return;
    this.#writeUntil(tick);
    this.#shown.set(pixels);
    this.#waiting = { area, tick };
  }

  finish(): Uint8Array<ArrayBuffer> {
    this.#writeUntil(this.#tickAt(this.#frames));
    this.#writer.end();
    return Uint8Array.from(this.#bytes);
  }

  #tickAt(frame: number): number {
    return Math.round(frame * TICKS_PER_SECOND / this.spec.framesPerSecond);
  }

  /**
   * Returns the smallest rectangle of the view that holds every changed pixel, or undefined if none
   * changed.
   */
  #changeTo(pixels: Uint8Array): Rectangle | undefined {
    const { view } = this;
    const shown = this.#shown;
    let [left, right, top, bottom] = [Infinity, -1, Infinity, -1];
    for (let y = view.y; y < view.y + view.height; y++) {
      const row = y * this.spec.picture.width;
      for (let x = view.x; x < view.x + view.width; x++) {
        if (pixels[row + x] === shown[row + x]) continue;
        left = Math.min(left, x);
        right = Math.max(right, x);
        top = Math.min(top, y);
        bottom = y;
      }
    }
    if (bottom < 0) return undefined;
    return { x: left, y: top, width: right - left + 1, height: bottom - top + 1 };
  }

  #writeUntil(tick: number): void {
    if (!this.#waiting) return;
    const { area, tick: since } = this.#waiting;
    const scale = this.#scale;
    const [width, height] = [area.width * scale.x, area.height * scale.y];
    const enlarged = new Array<number>(width * height);
    for (let y = 0, to = 0; y < height; y++) {
      const row = (area.y + (y / scale.y | 0)) * this.spec.picture.width + area.x;
      for (let x = 0; x < width; x++) enlarged[to++] = this.#shown[row + (x / scale.x | 0)];
    }
    const [left, top] = [(area.x - this.view.x) * scale.x, (area.y - this.view.y) * scale.y];
    const delay = Math.min(Math.max(tick - since, LEAST_TICKS), MOST_TICKS);
    this.#writer.addFrame(left, top, width, height, enlarged, { delay });
  }
}

/** A GIF's pixels are square, so each machine pixel becomes a block of about its true shape. */
function scaleFor(width: number, pixelAspect: number): { x: number; y: number } {
  for (let x = Math.ceil(LEAST_WIDTH / width);; x++) {
    const y = Math.round(x / pixelAspect);
    if (Math.abs(y * pixelAspect / x - 1) <= SHAPE_TOLERANCE) return { x, y };
  }
}
