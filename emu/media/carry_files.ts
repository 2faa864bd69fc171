/** Copies to a new disc the files that were written to its predecessor. */

import { areEqual } from "../bytes.ts";

/** The operations that carrying files needs from a file system. */
export interface Volume<File> {
  files(): Map<string, File>;
  contentOf(file: File): Uint8Array;
  /** Throws `InputError` if there is no room. */
  write(name: string, file: File): void;
  image(): Uint8Array;
}

/**
 * Carries the user's files over. With no `original` to compare, those are the files that the new
 * disc lacks.
 */
export type CarryFiles = (
  original: Uint8Array | undefined,
  changed: Uint8Array,
  onto: Uint8Array,
) => { bytes: Uint8Array; names: string[] };

export function carrierFor<File>(open: (image: Uint8Array) => Volume<File>): CarryFiles {
  return (original, changed, onto) => {
    const disc = open(onto);
    const before = open(original ?? onto).files();
    const written = [...open(changed).files()].filter(([name, file]) => {
      const old = before.get(name);
      return !old || original && !areEqual(disc.contentOf(old), disc.contentOf(file));
    });
    for (const [name, file] of written) disc.write(name, file);
    return { bytes: disc.image(), names: written.map(([name]) => name) };
  };
}
