/** Turns a user's bytes into text. Its libraries are large, so pages load it through text.ts. */

import { decode } from "iconv-lite/web";
import { detect } from "jschardet";

export interface DecodedText {
  text: string;
  /** The name of the old code page that the bytes seem to be in. Unicode has none. */
  codePage?: string;
}

const UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"];
/** Offered every code page there is, the detector takes a box round a DOS readme for Thai. */
export const DOS_ENCODINGS = [...UNICODE, "cp437", "cp866", "cp932"];
const ENCODINGS = [...DOS_ENCODINGS, "windows-1252", "windows-1251"];

export function decodeText(bytes: Uint8Array, detectEncodings = ENCODINGS): DecodedText {
  const encoding = detect(bytes, { detectEncodings }).encoding ?? "utf-8";
  // The detector says just "UTF-16" of a text that starts with either byte-order mark.
  const defaultEncoding = bytes[0] === 0xfe ? "utf-16be" : undefined;
  return {
    text: decode(bytes, encoding.replace(/-sig$/i, ""), { defaultEncoding }),
    codePage: /^utf/i.test(encoding) ? undefined : encoding,
  };
}
