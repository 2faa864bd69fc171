import { InputError } from "../emu/errors.ts";
import type { MachineId } from "../emu/machine.ts";
import { loadFormats, MACHINE_IDS } from "../emu/machines.ts";
import { readBytes } from "./read_file.ts";

export type RomsByMachine = Partial<Record<MachineId, Uint8Array[]>>;

/** Reads genuine firmware images and sorts them by the machine that each belongs to. */
export async function readRoms(paths: readonly string[] = []): Promise<RomsByMachine> {
  const roms: RomsByMachine = {};
  for (const path of paths) {
    const bytes = readBytes(path);
    const formats = await Promise.all(MACHINE_IDS.map(loadFormats));
    const machine = MACHINE_IDS.find((_, index) => formats[index].recogniseRom(bytes));
    if (!machine) throw new InputError(`${path}: not a VIP, CPC or SAM firmware image`);
    (roms[machine] ??= []).push(bytes);
  }
  return roms;
}
