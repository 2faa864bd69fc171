import { GifReader } from "omggif";
import { concatBytes } from "../../emu/bytes.ts";
import { InputError } from "../../emu/errors.ts";

const TRAILER = 0x3b;

/** Cuts an animated GIF down to its first frame. Returns undefined if it has only one. */
export function firstFrameOf(gif: Uint8Array): Uint8Array | undefined {
  try {
    const reader = new GifReader(gif);
    if (reader.numFrames() < 2) return undefined;
    const { data_offset: start, data_length: length } = reader.frameInfo(0);
    return concatBytes([gif.subarray(0, start + length), Uint8Array.of(TRAILER)]);
  } catch (cause) {
    throw Object.assign(new InputError("is a damaged GIF"), { cause });
  }
}
