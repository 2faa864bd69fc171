/** Finds out whether a program draws in the border, which is otherwise cropped away. */

import type { MachineSpec, Rectangle } from "../../emu/machine.ts";
import { viewOf } from "./crop.ts";

/**
 * A row of the border counts as drawn on if its colour changes at least this often. The stripes of
 * a loading tape have fewer changes.
 */
const EDGES_IN_A_DRAWING = 2;
const ROWS_IN_A_DRAWING = 4;

/**
 * Returns the usual view, extended to the picture's whole width or height if something is drawn in
 * that part of the border.
 */
export function viewInUse(spec: MachineSpec, pixels: Uint8Array): Rectangle {
  const { width, height } = spec.picture;
  const usualView = viewOf(spec);
  const [right, bottom] = [usualView.x + usualView.width, usualView.y + usualView.height];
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
  const isWide = isDrawnOn(0, usualView.x, 0, height) || isDrawnOn(right, width, 0, height);
  const isTall = isDrawnOn(0, width, 0, usualView.y) || isDrawnOn(0, width, bottom, height);
  return { ...usualView, ...isWide && { x: 0, width }, ...isTall && { y: 0, height } };
}
