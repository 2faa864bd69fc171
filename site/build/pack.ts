import { deflateSync } from "node:zlib";

/**
 * Compresses a binary file for `unpack` in player/page_data.ts, since not every host would. The
 * format is zlib's, because some hosts make browsers unpack any file that begins as gzip does.
 */
export function pack(bytes: Uint8Array): Uint8Array {
  return deflateSync(bytes, { level: 9 });
}
