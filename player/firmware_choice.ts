/** Which firmware a program starts on. */

import type { RomSet } from "../emu/descriptor.ts";
import type { Media } from "../emu/machine.ts";
import type { Cartridge } from "./run/run.ts";
import { readPreferences } from "./store/preferences.ts";
import type { Store } from "./store/store.ts";

/** A set that lacks something can start a listing, but not a disc. */
export function canStart({ images, lacks }: RomSet, kind: Media["kind"] | undefined): boolean {
  return images !== undefined && !(lacks && kind === "disc");
}

/**
 * As the user chose for this program, or else for its machine. Where the ROMs at hand will not do,
 * or the browser has cleared them, the built-in firmware stands in.
 */
export async function startsGenuine(
  store: Store,
  { id, game, media }: Cartridge,
): Promise<boolean> {
  if (game.firmware === "genuine") return true;
  const { genuine, genuineFor } = readPreferences(store.local.read);
  return (genuineFor[id] ?? genuine.includes(game.machine)) &&
    canStart(await (await import("./store/roms.ts")).firmwareOf(game.machine), media?.kind);
}
