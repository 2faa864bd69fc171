/** Compresses bytes into URL-safe text, and back. */

import { InputError } from "../../emu/errors.ts";
import { fromBase64Url, toBase64Url } from "./base64.ts";
import { mangled } from "./mangled.ts";

/** The limit on a link's unpacked size, which stops a small link from filling memory. */
export const LARGEST_UNPACKED_BYTES = 512 * 1024;

export async function pack(bytes: Uint8Array): Promise<string> {
  return toBase64Url(await through(new CompressionStream("deflate-raw"), bytes));
}

export async function unpack(text: string): Promise<Uint8Array> {
  const packed = fromBase64Url(text);
  return await through(new DecompressionStream("deflate-raw"), packed);
}

export function tooLarge(): InputError {
  return new InputError("it is too large");
}

async function through(stream: GenericTransformStream, bytes: Uint8Array): Promise<Uint8Array> {
  let length = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, next) {
      if ((length += chunk.length) > LARGEST_UNPACKED_BYTES) throw tooLarge();
      next.enqueue(chunk);
    },
  });
  try {
    const result = new Blob([bytes.slice()]).stream().pipeThrough(stream).pipeThrough(limit);
    return new Uint8Array(await new Response(result).arrayBuffer());
  } catch {
    throw length > LARGEST_UNPACKED_BYTES ? tooLarge() : mangled();
  }
}
