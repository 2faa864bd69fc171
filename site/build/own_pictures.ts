/** Publishes the pictures in a game's folder, and scales down those that are too heavy for a page. */

import { parse } from "node:path";
import type { GameFolder } from "../folder/games.ts";
import { aboutFile, fileIn, readBytes } from "../folder/read_file.ts";
import { slugOf } from "../folder/slugs.ts";
import type { Memo } from "./memo.ts";
import { once } from "./once.ts";
import { dataUrl, type Output } from "./output.ts";
import { measurePicture, type Picture } from "./pictures.ts";

/**
 * A picture up to this size is published as it is. This much takes a second to load on a slow
 * connection.
 */
export const HEAVY_BYTES = 200_000;
/** EXIF orientations from this value up mean that the photograph is turned on its side. */
const FIRST_SIDEWAYS = 5;

/** The size that a heavy picture is scaled down to fit. */
export interface Bounds {
  width: number;
  height: number;
}

export const COVER_BOUNDS: Bounds = { width: 1200, height: 1200 };
/** A scanned page or a map must stay legible when the reader zooms in. */
export const MANUAL_BOUNDS: Bounds = { width: 1600, height: 6400 };

export interface PictureJob {
  folder: GameFolder;
  bounds: Bounds;
  output: Output;
  memo: Memo;
}

/**
 * Calls `use` with a function that publishes a picture by its name. Scaling is asynchronous and
 * rendering a manual is not. So if `use` asks for a heavy picture, the picture is scaled afterwards
 * and `use` is called again.
 */
export async function withOwnPictures<Result>(
  { folder: { slug, dir }, bounds, output, memo }: PictureJob,
  use: (picture: (name: string) => Picture) => Result,
): Promise<Result> {
  const heavy = new Map<string, Uint8Array>();
  const scaled = new Map<string, Uint8Array>();
  const publish = (name: string): Picture => {
    const path = fileIn(dir, name);
    const bytes = scaled.get(name) ?? readBytes(path);
    const { type, width, height, orientation = 0 } = aboutFile(path, () => measurePicture(bytes));
    const size = orientation < FIRST_SIDEWAYS
      ? { width, height }
      : { width: height, height: width };
    // An SVG is inlined as a data URL. At an address of its own, it could run scripts as part of
    // the site.
    if (type === "svg") return { url: dataUrl("image/svg+xml", bytes), ...size };
    if (bytes.length > HEAVY_BYTES && !scaled.has(name)) {
      heavy.set(name, bytes);
      return { url: "", ...size };
    }
    const stem = slugOf(parse(name).name).slice(0, 40);
    return { url: output.addAsset(`${stem}.${type}`, bytes, slug), ...size };
  };
  const result = use(once(publish));
  for (const [name, bytes] of heavy) {
    const key = ["scaled picture", JSON.stringify(bounds), bytes];
    scaled.set(name, await memo.remember(key, () => scaleDown(bytes, bounds)));
  }
  return heavy.size > 0 ? use(once(publish)) : result;
}

/**
 * Returns the original if scaling does not make it smaller. A damaged picture is also returned
 * unchanged, since browsers show what they can of it.
 */
async function scaleDown(original: Uint8Array, bounds: Bounds): Promise<Uint8Array> {
  // This library takes a while to load, and most builds do not need it.
  const { default: sharp } = await import("sharp");
  try {
    const image = sharp(original, { animated: true, failOn: "none" });
    const { pages = 1 } = await image.metadata();
    const { isOpaque } = await image.stats();
    image.autoOrient().resize({ ...bounds, fit: "inside", withoutEnlargement: true });
    // JPEG is preferred, since every service that shows link previews accepts it. WebP is used for
    // animation or transparency, which JPEG lacks.
    const encoder = pages === 1 && isOpaque ? image.jpeg({ mozjpeg: true }) : image.webp();
    const bytes = await encoder.toBuffer();
    return bytes.length < original.length ? bytes : original;
  } catch {
    return original;
  }
}
