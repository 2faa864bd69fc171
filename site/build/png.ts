import { encode } from "fast-png";
import type { Machine, Rectangle } from "../../emu/machine.ts";

export interface IndexedImage {
  width: number;
  height: number;
  pixels: Uint8Array;
  /** 0xRRGGBB */
  palette: readonly number[];
}

export function pictureOf({ spec, picture }: Machine): IndexedImage {
  const { width, height, palette } = spec.picture;
  return { width, height, palette, pixels: picture.pixels };
}

/** Scales part of an image to another size, taking the nearest pixel. */
export function resample(
  image: IndexedImage,
  from: Rectangle,
  width: number,
  height: number,
): IndexedImage {
  const pixels = new Uint8Array(width * height);
  const source = (index: number, size: number, span: number): number =>
    Math.floor((index + 0.5) * span / size);
  const columns = Int32Array.from(
    { length: width },
    (_, x) => from.x + source(x, width, from.width),
  );
  const given = image.pixels;
  for (let y = 0, last = -1; y < height; y++) {
    const [row, start] = [(from.y + source(y, height, from.height)) * image.width, y * width];
    if (row === last) pixels.copyWithin(start, start - width, start);
    else for (let x = 0; x < width; x++) pixels[start + x] = given[row + columns[x]];
    last = row;
  }
  return { width, height, pixels, palette: image.palette };
}

/** Keeps only the colours in use, at the smallest depth that holds them. */
export function encodePng({ width, height, pixels, palette }: IndexedImage): Uint8Array {
  const renumbered = new Int16Array(256).fill(-1);
  const used: number[] = [];
  for (let at = 0; at < pixels.length; at++) {
    if (renumbered[pixels[at]] < 0) renumbered[pixels[at]] = used.push(palette[pixels[at]]) - 1;
  }
  const depth = ([1, 2, 4, 8] as const).find((bits) => used.length <= 1 << bits)!;
  const rowBytes = Math.ceil(width * depth / 8);
  const data = new Uint8Array(rowBytes * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0, bit = 0; x < width; x++, bit += depth) {
      data[y * rowBytes + (bit >> 3)] |= renumbered[pixels[y * width + x]] << 8 - depth - (bit & 7);
    }
  }
  const colours = used.map((rgb) => [rgb >> 16, rgb >> 8 & 255, rgb & 255]);
  return encode({ width, height, data, depth, channels: 1, palette: colours });
}
