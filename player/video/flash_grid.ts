import type { MachineSpec, Rectangle } from "../../emu/machine.ts";

/** Tiles are small enough for a field (see `Grid`) to be at least this many tiles wide and high. */
const LEAST_TILES_IN_FIELD = 24;

/**
 * The tiles in which flashing is measured and dimmed. WCAG's limits apply to every field. A field
 * is any rectangle of the picture that fills ten degrees of the viewer's vision, so fields overlap.
 */
export interface Grid {
  /** The picture's width in pixels. */
  width: number;
  columns: number;
  rows: number;
  /** A tile is `2 ** shiftX` pixels wide and `2 ** shiftY` pixels high. */
  shiftX: number;
  shiftY: number;
  /** The size of a ten-degree field of view, in tiles. */
  fieldColumns: number;
  fieldRows: number;
  /** The number of pixels in a field. */
  fieldArea: number;
  /**
   * Only fields that line up with the tiles are measured. This is the most by which that can
   * misjudge any other field, as a fraction of a field's area.
   */
  error: number;
}

/**
 * Makes the grid. It covers the whole border even where the view crops it, since the thin strip
 * that is left can still flash.
 */
export function gridOf(picture: MachineSpec["picture"], view: Rectangle): Grid {
  const { width, height, pixelAspect } = picture;
  // WCAG takes 341 by 256 pixels on a screen of 1024 by 768 as ten degrees. The view is assumed to
  // fill that screen.
  const lineHeight = Math.min(768 / view.height, 1024 / view.width / pixelAspect);
  const fieldWidth = Math.round(341 / lineHeight / pixelAspect);
  const fieldHeight = Math.round(256 / lineHeight);
  const shiftFor = (side: number): number =>
    Math.max(0, 31 - Math.clz32(side / LEAST_TILES_IN_FIELD));
  const [shiftX, shiftY] = [shiftFor(fieldWidth), shiftFor(fieldHeight)];
  const tiles = (side: number, shift: number): number => Math.ceil(side / 2 ** shift);
  return {
    width,
    columns: tiles(width, shiftX),
    rows: tiles(height, shiftY),
    shiftX,
    shiftY,
    fieldColumns: tiles(Math.min(fieldWidth, width), shiftX),
    fieldRows: tiles(Math.min(fieldHeight, height), shiftY),
    fieldArea: fieldWidth * fieldHeight,
    error: (1 << shiftX >> 1) / fieldWidth + (1 << shiftY >> 1) / fieldHeight,
  };
}
