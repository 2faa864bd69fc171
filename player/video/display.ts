// This folder puts a machine's picture on the page. `Display`, in this file, draws it, the flash_*
// files limit flashing, and the rest handle cropping, labels, screenshots and screen readers.

import type { MachineSpec, Picture, Rectangle } from "../../emu/machine.ts";
import { viewOf } from "./crop.ts";
import { FlashLimiter } from "./flash_limiter.ts";

/** A larger canvas would look no sharper, so this limits its size in device pixels. */
const LARGEST_CANVAS_SIDE = 1400;
/**
 * If a machine pixel covers at least this many device pixels, the browser's own scaling looks even.
 */
const CHUNKY_PIXELS = 5;

/**
 * A display filter that the user chose. It is applied before the flash limiter, so that the limiter
 * measures what is really shown.
 */
export interface Look {
  palette?: readonly number[];
  afterglow?: { isFading: boolean; apply(pixels: Uint8Array, nowMs: number): Uint8Array };
}

/**
 * Draws a machine's picture. Pixels are enlarged by a whole factor and the browser smooths the
 * small remainder, so that they are both crisp and even at any size.
 */
export class Display {
  readonly limiter: FlashLimiter;
  readonly #image: ImageData;
  readonly #rgba: Uint32Array;
  readonly #colours = new Uint32Array(256);
  readonly #reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  readonly #unscaled = document.createElement("canvas").getContext("2d")!;
  readonly #scaled: CanvasRenderingContext2D;
  #revision: number | undefined;
  #palette: readonly number[] | undefined;

  constructor(
    readonly canvas: HTMLCanvasElement,
    readonly spec: MachineSpec,
    readonly view: Rectangle,
    readonly look: Look = {},
    /**
     * Pass the previous display's limiter when only the view changes, since it remembers the last
     * second's flashes.
     */
    limiter?: FlashLimiter,
  ) {
    const { palette = spec.picture.palette } = look;
    // The limiter assumes the usual view. That view is the smallest, so it magnifies a flash the
    // most.
    this.limiter = limiter ?? new FlashLimiter({ ...spec.picture, palette }, viewOf(spec));
    this.#image = new ImageData(view.width, view.height);
    this.#rgba = new Uint32Array(this.#image.data.buffer);
    this.#unscaled.canvas.width = view.width;
    this.#unscaled.canvas.height = view.height;
    // A desynchronized canvas bypasses the page's compositing, which is quicker and cheaper.
    this.#scaled = canvas.getContext("2d", { alpha: false, desynchronized: true })!;
    // A phone that resets its graphics leaves the canvases blank, so they are repainted.
    canvas.oncontextrestored = this.#unscaled.canvas.oncontextrestored = () =>
      this.#paint(0, view.height);
  }

  /** Whether the display needs redrawing even if the machine's picture stays the same. */
  get isSettling(): boolean {
    const { isDimming, isWaiting } = this.limiter;
    return isDimming || isWaiting || this.look.afterglow?.isFading === true;
  }

  /** Call when the canvas's size on the page changes. */
  fit(): void {
    const { canvas, view } = this;
    const isChunky = canvas.clientWidth * devicePixelRatio >= CHUNKY_PIXELS * view.width;
    canvas.style.imageRendering = isChunky ? "pixelated" : "";
    const enlarged = (size: number, cssSize: number): number =>
      isChunky
        ? size
        : size * Math.ceil(Math.min(cssSize * devicePixelRatio, LARGEST_CANVAS_SIDE) / size || 1);
    const width = enlarged(view.width, canvas.clientWidth);
    const height = enlarged(view.height, canvas.clientHeight);
    if (width === canvas.width && height === canvas.height) return;
    canvas.width = width;
    canvas.height = height;
    this.#paint(0, view.height);
  }

  /**
   * Forces the next draw. Call this for a new machine, whose picture revisions start again and may
   * repeat the last revision drawn.
   */
  forget(): void {
    this.#revision = undefined;
  }

  draw(picture: Picture, nowMs: number): void {
    const { limiter, view } = this;
    if (picture.revision === this.#revision && !this.isSettling) return;
    this.#revision = picture.revision;
    limiter.calm = this.#reducedMotion.matches;
    limiter.update(this.look.afterglow?.apply(picture.pixels, nowMs) ?? picture.pixels, nowMs);
    const isFirst = !this.#palette;
    const top = isFirst ? 0 : Math.max(limiter.top - view.y, 0);
    const bottom = isFirst ? view.height : Math.min(limiter.bottom - view.y, view.height);
    if (top >= bottom) return;
    if (isFirst) this.fit();
    if (this.#palette !== limiter.palette) {
      this.#palette = limiter.palette;
      const bytes = limiter.palette.flatMap((rgb) => [rgb >> 16, rgb >> 8, rgb, 255]);
      new Uint8Array(this.#colours.buffer).set(bytes);
    }
    this.#colourRows(top, bottom);
    this.#paint(top, bottom - top);
  }

  #colourRows(top: number, bottom: number): void {
    const { view, limiter: { shown, picture } } = this;
    const rgba = this.#rgba;
    const colours = this.#colours;
    for (let row = top; row < bottom; row++) {
      let from = (view.y + row) * picture.width + view.x;
      const end = (row + 1) * view.width;
      for (let to = row * view.width; to < end; to++) rgba[to] = colours[shown[from++]];
    }
  }

  #paint(top: number, rows: number): void {
    const { canvas, view } = this;
    const isDirect = canvas.width === view.width && canvas.height === view.height;
    const target = isDirect ? this.#scaled : this.#unscaled;
    target.putImageData(this.#image, 0, 0, 0, top, view.width, rows);
    if (isDirect) return;
    const scale = canvas.height / view.height;
    this.#scaled.imageSmoothingEnabled = false;
    // deno-fmt-ignore
    this.#scaled.drawImage(
      this.#unscaled.canvas,
      0, top, view.width, rows,
      0, top * scale, canvas.width, rows * scale,
    );
  }
}
