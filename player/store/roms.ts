/** Stores and finds genuine ROMs. The user's own are preferred to any that the site carries. */

import { crc32 } from "../../emu/crc32.ts";
import type { RomSet } from "../../emu/descriptor.ts";
import type { MachineId } from "../../emu/machine.ts";
import type { Rom } from "../../emu/files/roms.ts";
import { fetchPacked, pageData } from "../page_data.ts";
import {
  askForPersistence,
  deleteStored,
  readStored,
  storedKeys,
  writeStored,
} from "./database.ts";
import { DATABASE_KEYS } from "./keys.ts";

export interface Firmware extends RomSet {
  /** The names of the user's own images. */
  own: string[];
}

async function keysFor(machine: MachineId): Promise<string[]> {
  const keys = await storedKeys().catch(() => []);
  return keys.filter((key) => key.startsWith(DATABASE_KEYS.rom(machine, "")));
}

export async function firmwareOf(machine: MachineId): Promise<Firmware> {
  const { identifyRom, romSetOf } = await import("../../emu/files/roms.ts");
  const identify = (images: unknown[]): Rom[] =>
    images.flatMap((image) => image instanceof Uint8Array && identifyRom(image) || []);
  const own = identify(await Promise.all((await keysFor(machine)).map(readStored)));
  const sites = identify(await Promise.all(pageData().roms?.[machine]?.map(fetchPacked) ?? []));
  const ownSet = romSetOf(machine, own);
  const set = ownSet.lacks ? romSetOf(machine, [...sites, ...own]) : ownSet;
  return { ...set, own: own.map(({ name }) => name) };
}

/** Returns a machine's ROM images, or undefined if there are too few to start it. */
export async function romsFor(machine: MachineId): Promise<Uint8Array[] | undefined> {
  return (await firmwareOf(machine)).images;
}

export async function storeRoms(roms: readonly Rom[]): Promise<void> {
  for (const { machine, bytes } of roms) {
    await writeStored(DATABASE_KEYS.rom(machine, crc32(bytes).toString(16)), bytes.slice());
  }
  askForPersistence();
}

export async function deleteRoms(machine: MachineId): Promise<void> {
  for (const key of await keysFor(machine)) await deleteStored(key);
}
