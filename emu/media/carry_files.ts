/** Copies the files that a user saved on a game's old disc to its new one. */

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
 * Copies the files that differ between `original` and `changed` onto the new disc. With no
 * `original`, it copies those that the new disc lacks.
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
