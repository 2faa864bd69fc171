/** Makes library entries for the programs that the user opens. */

import { crc32 } from "../../emu/crc32.ts";
import { joinDiscs } from "../../emu/files/join_discs.ts";
import { fileNameOf, splitPart, withoutExtension } from "../../emu/files/paths.ts";
import { hasNoProgram, needsProgramChoice, type Program } from "../../emu/files/program.ts";
import type { MachineId } from "../../emu/machine.ts";
import { isBasic } from "../../emu/machines.ts";
import { uniqueName } from "../store/keys.ts";
import type { Library } from "./library.ts";
import { NO_CHOSEN_PAD } from "./pads.ts";
import { type Entry, type EntryContent, LONGEST_NAME } from "./stored_entries.ts";

export const byName = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" }).compare;

export function idOf(machine: MachineId, bytes: Uint8Array): string {
  return `file/${machine}-${crc32(bytes).toString(16)}-${bytes.length}`;
}

/** Whether two ids name the same bytes, even if they are for different machines. */
function isSameFile(a: string, b: string): boolean {
  const checksumAndLength = (id: string): string => id.split("-").slice(1, 3).join();
  return checksumAndLength(a) === checksumAndLength(b);
}

/**
 * Returns all the entries for an entry's file, the last played first. A CHIP-8 file has an entry
 * for each machine that it has run on.
 */
export function entriesOfFile({ entries }: Library, entry: Entry): Entry[] {
  return isBasic(entry.machine)
    ? [entry]
    : entries.value.filter(({ id, machine }) => !isBasic(machine) && isSameFile(id, entry.id));
}

export function contentOf(program: Program): EntryContent {
  return { media: joinDiscs(program).bytes, readme: program.readme, taught: program.folder };
}

/**
 * Names a program after its game folder's title, or else after its file. For a set of discs, a part
 * of the name such as "Side A" is dropped.
 */
export function titleOf({ name = "", folder, otherDiscs }: Program): string {
  const title = folder?.declared.title;
  if (typeof title === "string" && title.trim()) return title;
  const fileName = fileNameOf(name);
  return otherDiscs && withoutExtension(splitPart(fileName).rest) || fileName;
}

/**
 * Makes the entry for a program. A file that is already in the library keeps the user's choices.
 */
export function entryFor({ entries, home }: Library, program: Program): Entry {
  const { machine, folder } = program;
  const media = joinDiscs(program);
  const discs = media.kind === "disc" ? media.discs : undefined;
  const name = titleOf(program).slice(0, LONGEST_NAME);
  const id = idOf(machine, media.bytes);
  // A CHIP-8 file keeps the interpreter that it last ran on, unless it comes with options.
  const keepsInterpreter = !home && !isBasic(machine) && !program.optionsFile && !folder;
  const sameFileEntries = entries.value.filter((entry) =>
    isSameFile(entry.id, id) && (keepsInterpreter || entry.machine === machine)
  );
  // Blank discs have the same bytes until they are written to, so only their names tell them apart.
  const known = hasNoProgram(program.disc)
    ? sameFileEntries.find((entry) => entry.name === name)
    : sameFileEntries[0];
  const options = media.kind === "program" ? media.options : undefined;
  const start = media.kind === "disc" ? media.start : undefined;
  const hasPads = Object.keys(folder?.declared.pads ?? {}).length > 0;
  return {
    version: 1,
    id: sameFileEntries.length > 0 ? `${id}-${uniqueName()}` : id,
    machine,
    kind: media.kind,
    start,
    ...known,
    programs: !folder && needsProgramChoice(program.disc) ? program.disc.programs : undefined,
    ...folder && { start },
    // `NO_CHOSEN_PAD` shows the game's own pads, and stops the explorer searching for keys.
    ...hasPads && (!known?.pad || known.isPadFound) && { pad: NO_CHOSEN_PAD, isPadFound: false },
    discs,
    savedAt: Date.now(),
    name: known?.isRenamed ? known.name : name,
    options: known && keepsInterpreter ? known.options : options,
    asOpened: known && keepsInterpreter
      ? known.asOpened
      : isBasic(machine)
      ? undefined
      : { machine, options },
  };
}
