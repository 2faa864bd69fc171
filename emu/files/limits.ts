import { InputError } from "../errors.ts";

const MB = 1024 * 1024;

/** The limit on one file, before and after unpacking. The largest real disc image is about 1 MB. */
export const MAX_FILE_BYTES = 8 * MB;
/** The limit on a listing. It is twice a SAM's whole memory, so no real one is longer. */
export const MAX_TEXT_BYTES = MB;
/** One archive may unpack to this much, counting any archives inside it. */
export const MAX_UNPACKED_BYTES = 32 * MB;
/** The limit on the total size of files that are opened together, as from a folder. */
export const MAX_BATCH_BYTES = 128 * MB;
export const MAX_ARCHIVE_FILES = 1000;
/** The limit on nested archives. It allows a gzipped disc in a zip in a zip. */
export const MAX_ARCHIVE_DEPTH = 3;

export function checkSize(bytes: number, limit = MAX_FILE_BYTES, what = "larger than"): void {
  if (bytes > limit) throw new InputError(`${what} the limit of ${megabytes(limit)}`);
}

export function megabytes(bytes: number): string {
  return `${bytes / MB} MB`;
}
