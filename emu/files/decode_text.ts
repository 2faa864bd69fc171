/** Turns a user's bytes into text. Its libraries are large, so pages load it through text.ts. */

import { decode } from "iconv-lite/web";
import { chardet } from "jschardet";

export interface DecodedText {
  text: string;
  /** The old code page that the bytes seem to be in. It is undefined for Unicode. */
  codePage?: string;
}

const UNICODE = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"];

/**
 * `codePages` lists the code pages that such a file may be in. If the detector may choose any, it
 * takes French for Russian, and the box around a DOS readme for Thai.
 */
export function decodeText(bytes: Uint8Array, codePages = ["windows-1252"]): DecodedText {
  const options = { includeEncodings: [...UNICODE, ...codePages], maxBytes: bytes.length + 1 };
  const encoding = chardet.detect(bytes, options).encoding ?? "utf-8";
  // The detector says just "UTF-16" of a text that starts with either byte-order mark.
  const defaultEncoding = bytes[0] === 0xfe ? "utf-16be" : undefined;
  return {
    text: decode(bytes, encoding.replace(/-sig$/i, ""), { defaultEncoding }),
    codePage: /^(utf|ascii)/i.test(encoding) ? undefined : encoding,
  };
}
