/** Variations on a game's cartridge. What a plain listing does not need loads on demand. */

import { crc32 } from "../emu/crc32.ts";
import { RomNeeded } from "../emu/errors.ts";
import { loadBlankDisc, loadCore } from "../emu/load.ts";
import { editionOfVersion1, loadEdition } from "./editions.ts";
import { isEdited, type Link, parseLink } from "./links/link.ts";
import { inspectorFor } from "./run/game.ts";
import type { Cartridge } from "./run/run.ts";
import type { Progress, Save } from "./store/save.ts";
import type { Store } from "./store/store.ts";

export async function withEdit(edition: Cartridge, link: Link): Promise<Cartridge> {
  if (!isEdited(link)) return edition;
  const { sourceIn, withSource } = await import("./links/edits.ts");
  return await withSource(edition, await sourceIn(link, edition));
}

/** Whether the machine can write anything. A genuine ROM can always save to tape. */
export function usesDiscs({ media, disc, roms }: Cartridge): boolean {
  return media?.kind === "disc" || media?.kind === "tape" || (disc ?? roms) !== undefined;
}

/** With whatever has been written to its disc, and any other discs that `inputs` name. */
export async function withDiscs(
  store: Store,
  cartridge: Cartridge,
  inputs: readonly string[] = [],
): Promise<Cartridge> {
  if (!usesDiscs(cartridge)) return cartridge;
  return await (await import("./library/discs.ts")).withChangedDiscs(store, cartridge, inputs);
}

/** The page's own core may run nothing but its own listing on the built-in firmware. */
export async function withFirmware(cartridge: Cartridge, genuine: boolean): Promise<Cartridge> {
  const { game: { machine, hasDisc }, media } = cartridge;
  const isPlain = !genuine && !hasDisc && !cartridge.edited &&
    (media?.kind ?? "program") === "program";
  const [inspector, roms, start, disc] = await Promise.all([
    inspectorFor(cartridge.game),
    genuine ? import("./store/roms.ts").then(({ romsFor }) => romsFor(machine)) : undefined,
    isPlain ? cartridge.start : loadCore(machine),
    hasDisc ? loadBlankDisc(machine) : cartridge.disc,
  ]);
  if (genuine && !roms) throw new RomNeeded("it needs genuine ROMs, and this device has none");
  return { ...cartridge, inspector, roms, start, disc };
}

/** What a save, or a tail with no save yet, was played on. */
export async function cartridgeOfSave(
  store: Store,
  newest: Cartridge,
  save: Progress & Partial<Save>,
  inputs: readonly string[],
): Promise<Cartridge> {
  const edition = await withFirmware(await editionOfSave(newest, save), save.genuine);
  const { options } = save;
  if (options && edition.media?.kind === "program") edition.media = { ...edition.media, options };
  return await withDiscs(store, edition, inputs);
}

async function editionOfSave(
  newest: Cartridge,
  { edition: named, program, game, link: fragment }: Progress & Partial<Save>,
): Promise<Cartridge> {
  const link = parseLink(fragment);
  const edited = isEdited(link);
  const checksum = program && !edited ? crc32(program) : undefined;
  const edition = named ?? editionOfVersion1(newest, checksum);
  if (program && game && (edited || edition !== newest.edition)) {
    const options = newest.media?.kind === "program" ? newest.media : undefined;
    // Version 1 declared no ends, but the edition that records its game does.
    const lacksEnd = !edited && !game.cues.some(({ over }) => over);
    const recorded = lacksEnd ? await loadEdition(newest, edition) : undefined;
    return {
      ...newest,
      edition,
      game: recorded?.game ?? game,
      edited,
      media: { ...options, kind: "program", bytes: program },
    };
  }
  // A disc's game is in the machine's state, so it goes on even if its edition has gone.
  return await withEdit(await loadEdition(newest, edition) ?? newest, link);
}
