import { InputError } from "../emu/errors.ts";

/** The largest real disc image is about 1 MB. The limit holds before and after unpacking. */
export const MAX_FILE_BYTES = 8 * 1024 * 1024;

export function checkSize(bytes: number): void {
  if (bytes > MAX_FILE_BYTES) {
    throw new InputError(`larger than the limit of ${MAX_FILE_BYTES / 1024 / 1024} MB`);
  }
}
