/**
 * Makes copies of a cartridge with an edited listing, stored discs or other firmware. The code for
 * each loads on demand.
 */

import { RomNeeded } from "../emu/errors.ts";
import { loadBlankDisc, loadCore } from "../emu/load.ts";
import { inspectorFor } from "./run/game.ts";
import type { Edit } from "./run/round_kind.ts";
import type { Cartridge } from "./run/run.ts";
import type { Store } from "./store/store.ts";

export async function withEdit(edition: Cartridge, edit: Edit | undefined): Promise<Cartridge> {
  if (!edit) return edition;
  const { sourceIn, withSource } = await import("./links/edits.ts");
  return await withSource(edition, await sourceIn(edit, edition));
}

/**
 * Whether the machine has a disc or tape that it can write to. Genuine ROMs can always save to
 * tape.
 */
export function usesDiscs({ media, disc, roms }: Cartridge): boolean {
  return media?.kind === "disc" || media?.kind === "tape" || (disc ?? roms) !== undefined;
}

/**
 * Returns the cartridge with the user's changes to its disc. `inputs` come from a saved journal,
 * and name any other discs that are needed.
 */
export async function withDiscs(
  store: Store,
  cartridge: Cartridge,
  inputs: readonly string[] = [],
): Promise<Cartridge> {
  if (!usesDiscs(cartridge)) return cartridge;
  return await (await import("./library/discs.ts")).withChangedDiscs(store, cartridge, inputs);
}

/**
 * Returns the cartridge with the ROMs, inspector and core that it needs. The core that came with
 * the page runs only the page's own listing on the built-in firmware.
 */
export async function withFirmware(cartridge: Cartridge, genuine: boolean): Promise<Cartridge> {
  const { game: { machine, hasDisc }, media } = cartridge;
  const canUsePageCore = !genuine && !hasDisc && !cartridge.edited &&
    (media?.kind ?? "program") === "program";
  const [inspector, roms, start, disc] = await Promise.all([
    inspectorFor(cartridge.game),
    genuine ? import("./store/roms.ts").then(({ romsFor }) => romsFor(machine)) : undefined,
    canUsePageCore ? cartridge.start : loadCore(machine),
    hasDisc ? loadBlankDisc(machine) : cartridge.disc,
  ]);
  if (genuine && !roms) throw new RomNeeded("it needs genuine ROMs, and this device has none");
  return { ...cartridge, inspector, roms, start, disc };
}
