/** What a SAM disc image is, and what on it should be started. */

import { ascii } from "../bytes.ts";
import { InputError } from "../errors.ts";
import type { DiscContents } from "../formats.ts";
import { isDsk, parseDsk } from "../media/dsk.ts";
import type { Floppy } from "../media/floppy.ts";
import { isSad, parseMgt, parseSad } from "../media/mgt.ts";
import { type FileInfo, type FileSystem, nameMatches, type SamFile } from "../media/samdos.ts";
import { FileType } from "../media/samdos_entry.ts";

export function parseDisc(bytes: Uint8Array): Floppy {
  if (isDsk(bytes)) return parseDsk(bytes);
  return isSad(bytes) ? parseSad(bytes) : parseMgt(bytes);
}

/** The ROM's test, which ignores bits 5 and 7 of the four letters. */
export function isBootable(floppy: Floppy): boolean {
  const letters = floppy.sector(4, 0, 1)?.data.slice(256, 260).map((byte) => byte & 0x5f);
  return letters !== undefined && ascii(letters) === "BOOT";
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

/** The named file, or else the likeliest if there is any. Throws `InputError`. */
export function fileToStart(files: FileSystem, name?: string): SamFile | undefined {
  const { programs } = contentsOf(files);
  const wanted = name ?? programs[0];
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
