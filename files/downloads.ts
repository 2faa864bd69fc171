/** A program in the forms that other emulators and genuine machines take. */

import { InputError } from "../emu/errors.ts";
import type { MachineId, Media } from "../emu/machine.ts";
import { loadFormats } from "../emu/machines.ts";
import { isDsk } from "../emu/media/dsk.ts";
import { isSad } from "../emu/media/mgt.ts";

export interface DownloadForm {
  file: string;
  format: "program" | "listing" | "disc";
  /** What the program is called on a disc. */
  name?: string;
}

export async function downloadOf(
  machine: MachineId,
  { media, source }: { media: Media; source?: string },
  { file, format, name = file.replace(/\..*/, "") }: DownloadForm,
): Promise<Uint8Array> {
  if (format === "program" || format === media.kind) return media.bytes;
  if (format === "listing") {
    if (source === undefined) throw new InputError("this program has no listing");
    // A genuine CPC loses a last line that has no line end.
    return new TextEncoder().encode(`${source.replace(/\n+$/, "")}\n`.replaceAll("\n", "\r\n"));
  }
  const { toDisc } = await loadFormats(machine);
  if (!toDisc || media.kind !== "program") throw new InputError("this program cannot go on a disc");
  return toDisc(media.bytes, name);
}

/** The extension by which other emulators know such a file. */
export function extensionOf(machine: MachineId, { kind, bytes }: Media): string {
  if (kind === "disc") return isDsk(bytes) ? "dsk" : isSad(bytes) ? "sad" : "mgt";
  return kind === "snapshot" ? "sna" : machine === "vip" ? "ch8" : "bas";
}
