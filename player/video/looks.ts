/** The display filters that change a picture's pixels. Scan lines are done in CSS. */

import type { MachineSpec } from "../../emu/machine.ts";
import type { Preferences } from "../store/preferences.ts";
import type { Look } from "./display.ts";

/** The glow lasts longer than the frame or two for which a sprite is off while it is redrawn. */
const GLOW_MS = 60;
/** CHIP-8 has at most two bit planes, which make four colours. */
const MOST_XOR_COLOURS = 4;

export function lookOf(
  spec: MachineSpec,
  { look, persistence }: Pick<Preferences, "look" | "persistence">,
): Look {
  const { palette, width, height } = spec.picture;
  return {
    palette: look === "green" ? palette.map(inGreen) : undefined,
    afterglow: persistence && canGlow(spec) ? new Afterglow(width * height) : undefined,
  };
}

/**
 * Whether the afterglow suits a machine: its picture must be bit planes, with sprites drawn by XOR.
 */
export function canGlow({ picture }: MachineSpec): boolean {
  return picture.palette.length <= MOST_XOR_COLOURS;
}

/** Weights the channels as a CPC's green screen does: 9 × green + 3 × red + blue. */
function inGreen(rgb: number): number {
  const level = (3 * (rgb >> 16) + 9 * (rgb >> 8 & 255) + (rgb & 255)) / 13;
  // The tube's response lifts the darkest colours clear of black.
  const green = 255 * (level / 255) ** 0.6;
  return 0.25 * green << 16 | green << 8 | 0.35 * green;
}

/** Keeps a pixel lit for a moment after it goes dark. A pixel that lights up is shown at once. */
class Afterglow {
  isFading = false;
  readonly #shown: Uint8Array;
  /** The time at which each glowing pixel goes dark, or 0 for a pixel that is not glowing. */
  readonly #darkAtMs: Float64Array;

  constructor(size: number) {
    this.#shown = new Uint8Array(size);
    this.#darkAtMs = new Float64Array(size);
  }

  apply(pixels: Uint8Array, nowMs: number): Uint8Array {
    const shown = this.#shown;
    const darkAtMs = this.#darkAtMs;
    this.isFading = false;
    for (let at = 0; at < shown.length; at++) {
      const hasDimmed = (shown[at] & ~pixels[at]) !== 0;
      if (hasDimmed && nowMs < (darkAtMs[at] ||= nowMs + GLOW_MS)) {
        shown[at] |= pixels[at];
        this.isFading = true;
      } else {
        shown[at] = pixels[at];
        darkAtMs[at] = 0;
      }
    }
    return shown;
  }
}
