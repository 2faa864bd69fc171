/** Variations on a game's cartridge. */

import { InputError } from "../emu/errors.ts";
import { loadCore, loadFormats } from "../emu/machines.ts";
import { romsFor } from "./roms.ts";
import type { Cartridge } from "./run.ts";

export async function withFirmware(cartridge: Cartridge, genuine: boolean): Promise<Cartridge> {
  if (!genuine) return { ...cartridge, roms: undefined };
  const { machine } = cartridge.game;
  const [roms, start] = await Promise.all([romsFor(machine), loadCore(machine)]);
  if (!roms) throw new InputError("it needs genuine ROMs, and this device has none");
  return { ...cartridge, roms, start };
}

/** Throws `SourceError`. */
export async function withSource(cartridge: Cartridge, source?: string): Promise<Cartridge> {
  if (source === undefined) return cartridge;
  const { compile } = await loadFormats(cartridge.game.machine);
  return { ...cartridge, edited: true, media: { kind: "program", bytes: compile(source) } };
}
