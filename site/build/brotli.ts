/** Writes a Brotli copy beside each text file, for hosts that serve `NAME.br` in place of `NAME`. */

import { promisify } from "node:util";
import { brotliCompress } from "node:zlib";
import { NO_MEMO } from "./memo.ts";
import type { Output } from "./output.ts";

/**
 * Matches the files to compress. A game's downloads are left out, since another of its downloads
 * could already be called `NAME.br`.
 */
const TEXT = /\.html$|^(?!games\/).*\.(js|css|svg|txt|json|webmanifest)$/;

const compress = promisify(brotliCompress);

export async function addBrotliCopies(output: Output, memo = NO_MEMO): Promise<void> {
  const texts = output.sorted().filter(([path]) => TEXT.test(path));
  await Promise.all(texts.map(async ([path, { bytes }]) => {
    const copy = await memo.remember(["brotli", bytes], () => compress(bytes));
    if (copy.length < bytes.length) output.add(`${path}.br`, copy);
  }));
}
