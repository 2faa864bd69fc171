/** What a SAM disc image is, and what on it should be started. */

import { InputError } from "../errors.ts";
import type { DiscContents } from "../formats.ts";
import type { Media } from "../machine.ts";
import type { DiscMedia } from "../media/disc_set.ts";
import { isDsk, parseDsk } from "../media/dsk.ts";
import type { Floppy } from "../media/floppy.ts";
import { isSad, parseMgt, parseSad } from "../media/mgt.ts";
import { type FileInfo, FileSystem, nameMatches, type SamFile } from "../media/samdos.ts";
import { FileType } from "../media/samdos_entry.ts";
import { isBootable } from "./dos/boot.ts";

export function parseDisc(bytes: Uint8Array): Floppy {
  if (isDsk(bytes)) return parseDsk(bytes);
  if (isSad(bytes)) return parseSad(bytes);
  // Nothing but where the files lie tells an IMG from an MGT.
  const [mgt, img] = [parseMgt(bytes), parseMgt(bytes, true)];
  const sense = (floppy: Floppy): number =>
    new FileSystem(floppy).consistentSectors() + +isBootable(floppy);
  return sense(img) > sense(mgt) ? img : mgt;
}

/** What is in the drive. */
export function floppyFor(
  media: Media | undefined,
  disc: Uint8Array | undefined,
): Floppy | undefined {
  const image = disc ?? (media?.kind === "disc" ? media.bytes : undefined);
  return image && parseDisc(image);
}

const isStartable = ({ type, run }: FileInfo): boolean =>
  type === FileType.Basic || type === FileType.Code && run !== undefined;

/** AUTO* first, as a DOS would have it; then BASIC, with programs that start themselves ahead. */
function rank(file: FileInfo): number {
  if (nameMatches("AUTO*", file.name)) return 0;
  if (file.type !== FileType.Basic) return 3;
  return file.run === undefined ? 2 : 1;
}

export function contentsOf(files: FileSystem): DiscContents {
  const startable = files.list().filter(isStartable).sort((a, b) => rank(a) - rank(b));
  const [first, second] = startable;
  const certain = !second || rank(first) === 0 ||
    first.type === FileType.Basic && second.type !== FileType.Basic;
  return { programs: startable.map(({ name }) => name), certain };
}

/**
 * The named file, or else the likeliest on the disc as it came, if that is still among the `files`.
 * Throws `InputError`.
 */
export function fileToStart(files: FileSystem, { start, bytes }: DiscMedia): SamFile | undefined {
  const { programs } = contentsOf(files);
  const [likeliest] = contentsOf(new FileSystem(parseDisc(bytes))).programs;
  const wanted = start ?? programs.find((name) => name === likeliest);
  if (wanted === undefined) return undefined;
  const file = files.read(wanted);
  if (!file || !programs.includes(file.name)) {
    const offer = programs.length > 0 ? `it has ${programs.join(", ")}` : "it has none";
    throw new InputError(`the disc has no program "${printable(wanted)}"; ${printable(offer)}`);
  }
  if (file.damaged) throw new InputError(`"${printable(file.name)}" is damaged on this disc`);
  return file;
}

const printable = (text: string): string => text.replace(/[^ -~]/g, "?");
