/** Takes the picture of a run that is used as its game's poster. */

import { Overlay } from "../../player/run/overlay.ts";
import type { Run } from "../../player/run/run.ts";
import { viewInUse } from "../../player/video/border.ts";
import { type IndexedImage, pictureOf, resample } from "./png.ts";

const MOST_COLOURS = 256;

/**
 * The screen as the player shows it, without an unused border and with the overlay's tints and
 * dots. Outlines and words are finer than the machine's pixels, and are left out.
 */
export function posterScreenOf(run: Run): IndexedImage {
  const view = viewInUse(run.machine.spec, run.machine.picture.pixels);
  const screen = resample(pictureOf(run.machine), view, view.width, view.height);
  const palette = [...screen.palette];
  const indexOf = (rgb: number): number | undefined => {
    if (!palette.includes(rgb) && palette.length < MOST_COLOURS) palette.push(rgb);
    return palette.includes(rgb) ? palette.indexOf(rgb) : undefined;
  };
  const overlay = new Overlay(run);
  for (const item of overlay.items) {
    const { shape, colour, width = 0, height = 0 } = item;
    const placed = overlay.place(item);
    if (!placed || !colour || (shape !== "tint" && shape !== "dot")) continue;
    const rgb = parseInt(colour.slice(1), 16);
    for (const y of pixelsCovered(placed.y - view.y, height, view.height)) {
      for (const x of pixelsCovered(placed.x - view.x, width, view.width)) {
        const at = y * view.width + x;
        const under = screen.pixels[at];
        screen.pixels[at] = indexOf(shape === "dot" ? rgb : tinted(palette[under], rgb)) ?? under;
      }
    }
  }
  return { ...screen, palette };
}

/** The pixels, from 0 up to `limit`, whose centres lie within a span. */
function pixelsCovered(start: number, length: number, limit: number): number[] {
  return Array.from({ length: limit }, (_, pixel) => pixel)
    .filter((pixel) => pixel + 0.5 >= start && pixel + 0.5 <= start + length);
}

function tinted(rgb: number, tint: number): number {
  const gun = (shift: number): number =>
    Math.round((rgb >> shift & 255) * (tint >> shift & 255) / 255) << shift;
  return gun(16) | gun(8) | gun(0);
}
