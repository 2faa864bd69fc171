import type { MachineSpec, Media, Rectangle } from "../../emu/machine.ts";

const BORDER_LINES = 8;

/**
 * Returns the part of the picture that is usually shown. It has only a thin border, so that the
 * game fills a phone's width.
 *
 * A recording cannot change its size part-way, so its caller passes the media's `kind`. Any kind
 * but a plain program then gets the whole picture, since machine code may draw in the border.
 */
export function viewOf({ picture }: MachineSpec, kind: Media["kind"] = "program"): Rectangle {
  const { paper, width, height, pixelAspect } = picture;
  if (kind !== "program") return { x: 0, y: 0, width, height };
  const above = Math.min(BORDER_LINES, paper.y);
  const beside = Math.min(Math.round(BORDER_LINES / pixelAspect), paper.x);
  return {
    x: paper.x - beside,
    y: paper.y - above,
    width: paper.width + 2 * beside,
    height: paper.height + 2 * above,
  };
}

/** A view's width over its height on the real display. */
export function aspectOf(spec: MachineSpec, view: { width: number; height: number }): number {
  return view.width * spec.picture.pixelAspect / view.height;
}
