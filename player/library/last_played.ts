/**
 * Stores what a page ran last, so that the page can resume it. Below, `home` is the page's own
 * game, if it has one.
 */

import type { Cartridge } from "../run/run.ts";
import { DATABASE_KEYS } from "../store/keys.ts";
import type { Store } from "../store/store.ts";

export interface LastPlayed {
  file?: string;
  /** The bare machine that was running, if no file was. */
  machine?: string;
  /**
   * True if a game's page has gone back to its own game. `file` still names the user's file, but it
   * is not resumed.
   */
  resting?: boolean;
}

/**
 * Checks the value by hand. Every game's page reads it on opening, and must not have to load the
 * validation library.
 */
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
