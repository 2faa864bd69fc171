import type { MachineSpec, Rectangle } from "../../emu/machine.ts";
import { FlashLimiter } from "../../player/video/flash_limiter.ts";
import { aspectOf } from "../../player/video/crop.ts";
import { FlashAnalyser } from "./flash_analyser.ts";

/** Shows pictures through a limiter as the page does, and analyses what a viewer would see. */
export class Screening {
  readonly limiter: FlashLimiter;
  readonly analyser: FlashAnalyser;
  /** The view as last shown, in 0xRRGGBB. */
  readonly frame: Uint32Array;
  /** How many pictures were dimmed. */
  altered = 0;

  constructor(
    readonly spec: MachineSpec,
    readonly view: Rectangle,
    { enabled = true, calm = false } = {},
  ) {
    this.limiter = Object.assign(new FlashLimiter(spec.picture, view), { enabled, calm });
    this.analyser = new FlashAnalyser(view.width, view.height, aspectOf(spec, view));
    this.frame = new Uint32Array(view.width * view.height);
  }

  show(pixels: Uint8Array, timeMs: number): void {
    const { limiter, view, frame, spec: { picture } } = this;
    limiter.update(pixels, timeMs);
    const { shown, palette, top, bottom } = limiter;
    if (limiter.isDimming) this.altered++;
    if (top >= bottom) return;
    for (let y = Math.max(top, view.y); y < Math.min(bottom, view.y + view.height); y++) {
      const from = y * picture.width + view.x;
      const to = (y - view.y) * view.width;
      for (let x = 0; x < view.width; x++) frame[to + x] = palette[shown[from + x]];
    }
    this.analyser.add(frame, timeMs);
  }
}
