/**
 * Stores what a page ran last, so that it can resume it. Below, `home` is the page's own game, if
 * it has one.
 */

import type { Cartridge } from "../run/run.ts";
import { DATABASE_KEYS } from "../store/keys.ts";
import type { Store } from "../store/store.ts";

export interface LastPlayed {
  file?: string;
  /** The bare machine that was running, if no file was. */
  machine?: string;
  /** True if a game's page went back to its own game, while it still remembers the user's file. */
  resting?: boolean;
}

/** Every game's page reads this as it opens, so it is checked without the validation library. */
function isLastPlayed(stored: unknown): stored is LastPlayed {
  const { version, file = "", machine = "", resting = false } = Object(stored);
  return version === 1 && typeof file === "string" && typeof machine === "string" &&
    typeof resting === "boolean";
}

export async function readLastPlayed(
  { database }: Store,
  home: Cartridge | undefined,
): Promise<LastPlayed> {
  const stored = await database.read(DATABASE_KEYS.choice(home?.id)).catch(() => undefined);
  return isLastPlayed(stored) ? stored : {};
}

/** A failed write is ignored. The next visit then simply starts as a first visit does. */
export async function writeLastPlayed(
  { database }: Store,
  home: Cartridge | undefined,
  choice: LastPlayed,
): Promise<void> {
  const key = DATABASE_KEYS.choice(home?.id);
  const stored = { version: 1, savedAt: Date.now(), ...choice };
  await database.change(key, () => ({ [key]: stored })).catch(() => {});
}
