import { InputError } from "../errors.ts";

const MB = 1024 * 1024;

/** The largest real disc image is about 1 MB. The limit holds before and after unpacking. */
export const MAX_FILE_BYTES = 8 * MB;
/** No listing can be longer, since a SAM's whole memory is half of this. */
export const MAX_TEXT_BYTES = MB;
/** One archive may unpack to this much, counting any archives inside it. */
export const MAX_UNPACKED_BYTES = 32 * MB;
/** This limits the files that are opened together, as from a folder. */
export const MAX_BATCH_BYTES = 128 * MB;
export const MAX_ARCHIVE_FILES = 1000;
/** This allows a gzipped disc in a zip in a zip. */
export const MAX_ARCHIVE_DEPTH = 3;

export function checkSize(bytes: number, limit = MAX_FILE_BYTES, what = "larger than"): void {
  if (bytes > limit) throw new InputError(`${what} the limit of ${megabytes(limit)}`);
}

export function megabytes(bytes: number): string {
  return `${bytes / MB} MB`;
}
