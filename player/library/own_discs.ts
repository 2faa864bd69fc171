/**
 * Puts discs from the library in the running machine's drive. Each function resolves to a notice.
 */

import type { Program } from "../../emu/files/program.ts";
import { MACHINES } from "../../emu/machines.ts";
import type { Notice } from "../notices.ts";
import { uniqueName } from "../store/keys.ts";
import { changeDisc } from "./discs.ts";
import { contentOf, entryFor } from "./entries.ts";
import { readFiles } from "./read_files.ts";
import type { Library } from "./library.ts";
import type { Entry } from "./stored_entries.ts";

export async function putInDrive(library: Library, entry: Entry): Promise<Notice> {
  const { session } = library.host;
  const { media } = await library.contentOf(entry);
  await changeDisc(session.store, session.round.value!.run, entry.id, media);
  await session.saveNow();
  return { text: `${entry.name} is in the drive.`, tone: "good", brief: true };
}

export async function openIntoDrive(library: Library, files: readonly File[]): Promise<Notice> {
  const { machine } = library.host.session.cartridge.value!.game;
  const { programs, faults } = await readFiles(files, machine);
  const discs = programs.filter(({ media }) => media.kind === "disc").flatMap(eachDisc);
  if (discs.length === 0) return { text: `${faults[0] ?? "That is not a disc"}.`, tone: "bad" };
  for (const disc of discs) await library.saveEntry(entryFor(library, disc), contentOf(disc));
  return await putInDrive(library, entryFor(library, discs[0]));
}

/**
 * Splits a set of discs into separate programs, so that each disc can be put in the drive alone.
 */
function eachDisc({ otherDiscs = [], ...first }: Program): Program[] {
  const others = otherDiscs.map(({ name, bytes }): Program => ({
    machine: first.machine,
    media: { kind: "disc", bytes },
    name,
    files: [],
    notes: [],
  }));
  return [first, ...others];
}

export async function putBlankInDrive(library: Library): Promise<Notice> {
  const { machine } = library.host.session.cartridge.value!.game;
  let number = 1;
  while (library.entries.value.some(({ name }) => name === `Disc ${number}`)) number++;
  const entry: Entry = {
    version: 1,
    savedAt: Date.now(),
    id: `file/${machine}-blank-${uniqueName()}`,
    name: `Disc ${number}`,
    machine,
    kind: "disc",
  };
  await library.saveEntry(entry, { media: await MACHINES[machine].blankDisc!() });
  return await putInDrive(library, entry);
}
