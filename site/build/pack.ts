import { deflateSync } from "node:zlib";

/**
 * Compresses a binary file for `unpack` in player/page_data.ts, since not every web host compresses
 * such files. The format is zlib and not gzip, because some hosts make browsers unpack any file
 * that starts with gzip's header.
 */
export function pack(bytes: Uint8Array): Uint8Array {
  return deflateSync(bytes, { level: 9 });
}
