/** Converts bytes to and from URL-safe base64. */

import { ascii, asciiBytes } from "../../emu/bytes.ts";
import { mangled } from "./mangled.ts";

export function toBase64Url(bytes: Uint8Array): string {
  return btoa(ascii(bytes)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export function fromBase64Url(text: string): Uint8Array {
  try {
    return asciiBytes(atob(text.replaceAll("-", "+").replaceAll("_", "/")));
  } catch {
    throw mangled();
  }
}
