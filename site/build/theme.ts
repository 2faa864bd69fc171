/** Colours, as 0xRRGGBB, that both the style sheets and the drawn pictures use. */

import type { MachineId } from "../../emu/machine.ts";
import { byMachine, MACHINES } from "../../emu/machines.ts";

export const CHASSIS = 0x191816;
export const PAPER = 0xf5eedc;

/** The site's own accent, then each machine's. */
export type Accents = Record<"site" | MachineId, number>;

export const ACCENTS: Accents = { site: 0xe8472b, ...byMachine((id) => MACHINES[id].accent) };

/**
 * The least contrast for text. It is above WCAG's 4.5, since the text also appears on tinted
 * backgrounds.
 */
const LEAST_CONTRAST = 5.6;

/**
 * Returns an accent colour, moved toward black or white until it is legible as text on a
 * background.
 */
export function legibleOn(background: number, accent: number): number {
  const limit = luminance(background) > 0.5 ? 0 : 255;
  for (let share = 0;; share += 0.02) {
    const [red, green, blue] = channels(accent).map((value) =>
      Math.round(value + (limit - value) * share)
    );
    const colour = red << 16 | green << 8 | blue;
    const [dark, light] = [luminance(colour), luminance(background)].sort((a, b) => a - b);
    if ((light + 0.05) / (dark + 0.05) >= LEAST_CONTRAST) return colour;
  }
}

function channels(rgb: number): number[] {
  return [rgb >> 16, rgb >> 8 & 255, rgb & 255];
}

function luminance(rgb: number): number {
  const [red, green, blue] = channels(rgb).map((value) => value / 255)
    .map((value) => value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}
