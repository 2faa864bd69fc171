/** Bytes as short, URL-safe text. */

import { deflateSync, inflateSync } from "fflate";
import { InputError } from "../../emu/errors.ts";

/** A link unpacks to at most this, however well it was compressed. */
const LARGEST_UNPACKED_BYTES = 512 * 1024;

export function pack(bytes: Uint8Array): string {
  const binary = Array.from(deflateSync(bytes, { level: 9 }), (byte) => String.fromCharCode(byte));
  return btoa(binary.join("")).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export function unpack(text: string): Uint8Array {
  let bytes: Uint8Array;
  try {
    const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
    const packed = Uint8Array.from(binary, (character) => character.charCodeAt(0));
    bytes = inflateSync(packed, { out: new Uint8Array(LARGEST_UNPACKED_BYTES + 1) });
  } catch {
    throw new InputError("it is cut short or mangled");
  }
  if (bytes.length > LARGEST_UNPACKED_BYTES) throw new InputError("it is too large");
  return bytes;
}
