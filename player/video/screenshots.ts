/** Pictures of the screen as it is shown. */

import type { Player } from "../player.ts";
import { aspectOf } from "./crop.ts";

const THUMBNAIL_WIDTH = 160;
const SCREENSHOT_LINE_HEIGHT = 4;

/** Returns a data URL, or undefined on a timed screen that the player must not study at leisure. */
export function thumbnailOf(player: Player): string | undefined {
  if (!player.display || player.run?.cue?.pace === "real") return undefined;
  const { canvas, spec, view } = player.display;
  return copy(canvas, THUMBNAIL_WIDTH, THUMBNAIL_WIDTH / aspectOf(spec, view), true).toDataURL();
}

export function screenshotOf(player: Player): Promise<Blob | null> {
  const { canvas, spec, view } = player.display!;
  const height = view.height * SCREENSHOT_LINE_HEIGHT;
  const picture = copy(canvas, height * aspectOf(spec, view), height, false);
  return new Promise((resolve) => picture.toBlob(resolve));
}

function copy(
  from: HTMLCanvasElement,
  width: number,
  height: number,
  smooth: boolean,
): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d", { willReadFrequently: true })!;
  context.imageSmoothingEnabled = smooth;
  context.drawImage(from, 0, 0, canvas.width, canvas.height);
  return canvas;
}
