/** The genuine ROMs that a site's owner names in site.json. */

import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import type { MachineId } from "../../emu/machine.ts";
import type { PageData } from "../../player/page_data.ts";
import { readJson } from "../folder/json_file.ts";
import { type Output, SHELL } from "./output.ts";
import { namingFile } from "../folder/read_file.ts";
import { readRoms, type RomsByMachine } from "../folder/rom_files.ts";
import { siteSchema } from "../../player/declarations/schema.ts";

export async function siteRoms(gamesDir: string): Promise<RomsByMachine> {
  const path = join(gamesDir, "site.json");
  if (!existsSync(path)) return {};
  const paths = readJson(path, siteSchema).roms.map((name) => resolve(gamesDir, name));
  return await readRoms(paths).catch((error: unknown) => {
    throw namingFile(`${path}: roms`, error);
  });
}

/** For a game that asks for genuine firmware. Without any, it is for visitors who have their own. */
export async function romsForGame(
  dir: string,
  machine: MachineId,
): Promise<Uint8Array[] | undefined> {
  return (await siteRoms(dirname(resolve(dir))))[machine];
}

/** Adds them to the site and its offline cache, and gives their URLs. */
export async function addSiteRoms(gamesDir: string, output: Output): Promise<PageData["roms"]> {
  const urls = Object.entries(await siteRoms(gamesDir)).map(([machine, images]) => [
    machine,
    images.map((image) => output.addAsset("rom.bin", gzipSync(image, { level: 9 }), SHELL)),
  ]);
  return urls.length > 0 ? Object.fromEntries(urls) : undefined;
}
