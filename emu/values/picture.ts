/** Recognises a part of the picture, for games whose words are not in the machine's font. */

import { hex } from "../bytes.ts";
import { crc32 } from "../crc32.ts";
import { InputError } from "../errors.ts";
import type { Machine, Rectangle } from "../machine.ts";

/** A rectangle in the picture's pixels, and a checksum of what it showed. */
export interface PictureCondition extends Rectangle {
  digest: string;
}

export type Screen = Pick<Machine, "picture" | "spec">;

/**
 * Makes the condition that a rectangle looks as it does now. The rectangle is clipped to the
 * picture.
 */
export function pictureCondition(screen: Screen, wanted: Rectangle): PictureCondition {
  const { picture } = screen.spec;
  const [x, y] = [wanted.x, wanted.y].map((edge) => Math.max(Math.floor(edge), 0));
  const width = Math.min(Math.ceil(wanted.x + wanted.width), picture.width) - x;
  const height = Math.min(Math.ceil(wanted.y + wanted.height), picture.height) - y;
  if (!(width > 0 && height > 0)) throw new InputError("the rectangle holds none of the picture");
  const rectangle = { x, y, width, height };
  return { ...rectangle, digest: digestOf(screen, rectangle) };
}

export function showsPicture(screen: Screen, condition: PictureCondition): boolean {
  return digestOf(screen, condition) === condition.digest;
}

/**
 * Returns a checksum of the pattern in a rectangle, ignoring its actual colours. Colours are
 * numbered in the order that they appear, so a message matches even while its inks flash or fade. A
 * rectangle of one colour is identified by that colour.
 */
function digestOf({ picture, spec }: Screen, { x, y, width, height }: Rectangle): string {
  const { pixels } = picture;
  const stride = spec.picture.width;
  const numbers = new Uint8Array(256);
  const shape = new Uint8Array(width * height);
  let colours = 0;
  for (let row = y, to = 0; row < y + height; row++) {
    for (let at = row * stride + x, end = at + width; at < end; at++) {
      shape[to++] = numbers[pixels[at]] ||= ++colours;
    }
  }
  return hex(crc32(colours > 1 ? shape : Uint8Array.of(pixels[y * stride + x])), 8);
}
