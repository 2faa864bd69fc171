/** Reads the genuine ROM files that `--rom` or site.json names. */

import { InputError } from "../../emu/errors.ts";
import type { MachineId } from "../../emu/machine.ts";
import { unpack } from "../../emu/files/archive.ts";
import { identifyRom, type Rom, romSetOf } from "../../emu/files/roms.ts";
import { namingFile, readBytes } from "./read_file.ts";

export type RomsByMachine = Partial<Record<MachineId, Uint8Array[]>>;

/**
 * Reads ROM images, zipped or not, and sorts them by machine. Throws if a machine's set is
 * incomplete.
 */
export async function readRoms(paths: readonly string[] = []): Promise<RomsByMachine> {
  const roms: Rom[] = [];
  for (const path of paths) roms.push(...await romsIn(path));
  const sets: RomsByMachine = {};
  for (const machine of new Set(roms.map((rom) => rom.machine))) {
    const { images, lacks } = romSetOf(machine, roms);
    if (!images) throw new InputError(lacks);
    sets[machine] = images;
  }
  return sets;
}

async function romsIn(path: string): Promise<Rom[]> {
  const members = await unpack({ name: "", bytes: readBytes(path) }).catch((error: unknown) => {
    throw namingFile(path, error);
  });
  const roms = members.flatMap(({ bytes }) => identifyRom(bytes) ?? []);
  if (roms.length === 0) throw new InputError(`${path}: not a VIP, CPC or SAM firmware image`);
  return roms;
}
