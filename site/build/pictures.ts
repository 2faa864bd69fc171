/** Publishes pictures of a game's screen, and measures pictures in files. */

import { type ImageMeta, imageMeta } from "image-meta";
import { InputError } from "../../emu/errors.ts";
import type { Machine, Rectangle } from "../../emu/machine.ts";
import { viewOf } from "../../player/video/crop.ts";
import type { GameFolder } from "../folder/games.ts";
import { dataUrl, type Output } from "./output.ts";
import { encodePng, type IndexedImage, pictureOf, resample } from "./png.ts";

/**
 * The largest picture of a screen that is inlined in its page. A small figure costs less inlined
 * than as a request. A poster's limit is higher, since as a separate file it would compete for the
 * connection with the machine's core.
 */
const INLINE_BYTES = { figure: 1200, poster: 4000 };
const SCREEN_SCALE = 3;
const WEB_TYPES = ["png", "jpg", "gif", "webp", "avif", "svg"];

export interface Picture {
  url: string;
  /** The width and height give the shape at which the picture is shown. */
  width: number;
  height: number;
}

export interface Screenshot extends Picture {
  /**
   * Adds the picture to the site as a file, even if it is small enough to inline, and returns the
   * file's URL.
   */
  asFile(): string;
}

/** The part of the machine's picture that the player shows. */
export function screenOf({ media }: Pick<GameFolder, "media">, machine: Machine): IndexedImage {
  const view = viewOf(machine.spec, media.kind);
  return resample(pictureOf(machine), view, view.width, view.height);
}

/**
 * Returns the position of the paper, which is the screen inside the border, within a picture of
 * `view`.
 */
export function paperIn(view: Rectangle, paper: Rectangle): Rectangle {
  return { ...paper, x: paper.x - view.x, y: paper.y - view.y };
}

export function addScreen(
  { slug }: GameFolder,
  screen: IndexedImage,
  output: Output,
  pixelAspect: number,
  use: keyof typeof INLINE_BYTES = "figure",
): Screenshot {
  const width = Math.round(screen.width * pixelAspect * SCREEN_SCALE);
  const height = screen.height * SCREEN_SCALE;
  // Browsers assume that a PNG's pixels are square, so the PNG is wrapped in an SVG of the screen's
  // true shape.
  const crisp = pixelAspect >= 1 ? " style='image-rendering:pixelated'" : "";
  const svg =
    `<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 ${width} ${height}' width='${width}' height='${height}'>` +
    `<image width='${width}' height='${height}' preserveAspectRatio='none'${crisp} href='${
      dataUrl("image/png", encodePng(screen))
    }'/></svg>`;
  const asFile = (): string => output.addAsset("screen.svg", svg, slug);
  const url = svg.length <= INLINE_BYTES[use] ? `data:image/svg+xml,${svg}` : asFile();
  return { url, asFile, width, height };
}

export function measurePicture(bytes: Uint8Array): ImageMeta {
  const refusal = new InputError(
    `is not a picture that browsers show: use ${WEB_TYPES.join(", ")}`,
  );
  try {
    const meta = imageMeta(bytes);
    if (WEB_TYPES.includes(meta.type!)) return meta;
  } catch (error) {
    refusal.cause = error;
  }
  throw refusal;
}
