/** The genuine ROMs that a site's owner names in site.json. */

import { dirname, resolve } from "node:path";
import type { MachineId } from "../../emu/machine.ts";
import type { PageData } from "../../player/page_data.ts";
import { namingFile } from "../folder/read_file.ts";
import { readRoms, type RomsByMachine } from "../folder/rom_files.ts";
import { readSiteFile, sitePathFor } from "../folder/site_file.ts";
import { type Output, SHELL } from "./output.ts";
import { pack } from "./pack.ts";

/** `dir` is a collection's folder, or one game's. */
export async function siteRoms(dir: string): Promise<RomsByMachine> {
  const path = sitePathFor(dir);
  const paths = readSiteFile(dir).roms.map((name) => resolve(dirname(path), name));
  return await readRoms(paths).catch((error: unknown) => {
    throw namingFile(`${path}: roms`, error);
  });
}

/**
 * Returns the site's ROMs for a game that needs them. If there are none, visitors must bring their
 * own.
 */
export async function romsForGame(
  dir: string,
  machine: MachineId,
): Promise<Uint8Array[] | undefined> {
  return (await siteRoms(dir))[machine];
}

/** Adds the ROMs to the site and its offline cache, and returns their URLs. */
export async function addSiteRoms(gamesDir: string, output: Output): Promise<PageData["roms"]> {
  const urls = Object.entries(await siteRoms(gamesDir)).map(([machine, images]) => [
    machine,
    images.map((image) => output.addAsset("rom.bin", pack(image), SHELL)),
  ]);
  return urls.length > 0 ? Object.fromEntries(urls) : undefined;
}
