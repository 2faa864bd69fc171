import { createHash } from "node:crypto";

/** Bytes that do not compress, and that are the same on every run. */
export function noiseBytes(length: number, seed = 1): Uint8Array {
  const hash = createHash("shake256", { outputLength: length });
  return new Uint8Array(hash.update(`${seed}`).digest());
}
