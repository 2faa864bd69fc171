/** Decides whether a program starts on genuine ROMs or on the built-in firmware. */

import type { RomSet } from "../emu/descriptor.ts";
import type { Media } from "../emu/machine.ts";
import type { Cartridge } from "./run/run.ts";
import { readPreferences } from "./store/preferences.ts";
import type { Store } from "./store/store.ts";

/** Whether a set of ROMs can start this kind of media. An incomplete set cannot start a disc. */
export function canStart({ images, lacks }: RomSet, kind: Media["kind"] | undefined): boolean {
  return images !== undefined && !(lacks && kind === "disc");
}

/**
 * Whether to start on genuine ROMs. It follows the user's choice for this program, or else for its
 * machine, and is false if the ROMs are missing or insufficient.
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
