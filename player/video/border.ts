/** Finds out whether a program draws in the border, which is otherwise cropped away. */

import type { MachineSpec, Rectangle } from "../../emu/machine.ts";
import { viewOf } from "./crop.ts";

/** A border that only changes colour, as it does while a tape loads, has fewer edges than this. */
const EDGES_IN_A_DRAWING = 2;
const ROWS_IN_A_DRAWING = 4;

/**
 * Returns the usual view, widened to the picture's whole width or height if something is drawn
 * there.
 */
export function viewInUse(spec: MachineSpec, pixels: Uint8Array): Rectangle {
  const { width, height } = spec.picture;
  const usual = viewOf(spec);
  const [right, bottom] = [usual.x + usual.width, usual.y + usual.height];
  const isDrawnOn = (fromX: number, toX: number, fromY: number, toY: number): boolean => {
    let rows = 0;
    for (let y = fromY; y < toY; y++) {
      let edges = 0;
      for (let at = y * width + fromX + 1; at < y * width + toX; at++) {
        if (pixels[at] !== pixels[at - 1]) edges++;
      }
      if (edges >= EDGES_IN_A_DRAWING) rows++;
    }
    return rows >= ROWS_IN_A_DRAWING;
  };
  const isWide = isDrawnOn(0, usual.x, 0, height) || isDrawnOn(right, width, 0, height);
  const isTall = isDrawnOn(0, width, 0, usual.y) || isDrawnOn(0, width, bottom, height);
  return { ...usual, ...isWide && { x: 0, width }, ...isTall && { y: 0, height } };
}
