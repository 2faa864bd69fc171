/** Writes a program in the forms that other emulators and genuine machines take. */

import { asciiBytes } from "../bytes.ts";
import { InputError } from "../errors.ts";
import { loadFormats } from "../load.ts";
import type { MachineId, Media } from "../machine.ts";
import { isBasic, MACHINES } from "../machines.ts";
import { startingMedia } from "../media/disc_set.ts";
import { isDsk } from "../media/dsk.ts";
import { isSad } from "../media/mgt.ts";
import { isTzx } from "../media/tape/tzx_blocks.ts";
import { lineProof } from "../listing/line_proof.ts";

const DISC_NAME_LETTERS = 8;

export interface DownloadForm {
  file: string;
  format: "program" | "listing" | "disc" | "tape" | "proof";
  /** What the program is called on a disc or tape. */
  name?: string;
}

export async function downloadOf(
  machine: MachineId,
  { media, source }: { media: Media; source?: string },
  { file, format, name = file.replace(/\..*/, "") }: DownloadForm,
): Promise<Uint8Array> {
  if (format === "program" || format === media.kind) return startingMedia(media).bytes;
  if (format === "proof") {
    if (source === undefined || !isBasic(machine)) throw new InputError("this is no BASIC listing");
    return new TextEncoder().encode(lineProof(source).text);
  }
  if (format === "listing") {
    if (source === undefined) throw new InputError("this program has no listing");
    // A genuine CPC loses a last line that has no line end.
    const text = `${source.replace(/\n+$/, "")}\n`.replaceAll("\n", "\r\n");
    // It also reads a byte for each character, its own graphics included.
    const { language } = MACHINES[machine];
    const isBytewise = language.kind === "basic" && !language.escapedCodes &&
      !/[\u0100-\uffff]/.test(text);
    return isBytewise ? asciiBytes(text) : new TextEncoder().encode(text);
  }
  const { toDisc, toTape } = await loadFormats(machine);
  const write = format === "disc" ? toDisc : toTape;
  if (!write || media.kind !== "program") {
    throw new InputError(`this program cannot go on a ${format}`);
  }
  return write(media.bytes, name, file.split(".").at(-1)?.toLowerCase());
}

/** The extension by which other emulators know such a file. */
export function extensionOf(machine: MachineId, { kind, bytes }: Media): string {
  const { language, discExtension = "img", tapeExtension = "tzx" } = MACHINES[machine];
  if (kind === "tape") return isTzx(bytes) ? tapeExtension : "tap";
  if (kind === "disc") return isDsk(bytes) ? "dsk" : isSad(bytes) ? "sad" : discExtension;
  return kind === "snapshot" ? "sna" : language.kind === "basic" ? "bas" : language.extension;
}

/** The forms in which a program for a machine is usually wanted. `title` gives their names. */
export function usualForms(
  machine: MachineId,
  title: string,
): (DownloadForm & { format: "program" | "listing" | "disc"; label: string })[] {
  const stem = stemOf(title);
  const { language, discExtension } = MACHINES[machine];
  if (language.kind !== "basic") {
    return [
      { file: `${stem}.asm`, format: "listing", label: "Source" },
      { file: `${stem}.${language.extension}`, format: "program", label: "ROM" },
    ];
  }
  const name = stem.replace(/[^a-z\d]/gi, "").slice(0, DISC_NAME_LETTERS).toUpperCase() || "GAME";
  const listing = { file: `${stem}.bas`, format: "listing", label: "Listing" } as const;
  if (!discExtension) return [listing];
  return [listing, { file: `${stem}.${discExtension}`, format: "disc", name, label: "Disc" }];
}

export function proofForm(title: string): DownloadForm & { format: "proof"; label: string } {
  return { file: `${stemOf(title)}-proof.txt`, format: "proof", label: "Line lengths" };
}

/** Makes a name that any file system and any emulator will take. */
export function stemOf(title: string): string {
  return title.normalize("NFD").replace(/[^\w-]/g, "").replace(/^-+/, "").slice(0, 80) || "game";
}
