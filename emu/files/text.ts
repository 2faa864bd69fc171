import { ascii } from "../bytes.ts";
import type { DecodedText } from "./decode_text.ts";

/** The code pages that a plain text may be in. Unlike JSON or Markdown, it may come from DOS. */
export const PLAIN_TEXT_CODE_PAGES = ["windows-1252", "cp437"];

/** ASCII needs no decoding, so most files open without waiting for the decoder's download. */
export async function textOf(bytes: Uint8Array, codePages?: string[]): Promise<DecodedText> {
  if (bytes.every((byte) => byte > 0 && byte < 0x80)) return { text: ascii(bytes) };
  return (await import("./decode_text.ts")).decodeText(bytes, codePages);
}
