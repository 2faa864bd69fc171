/**
 * Stores what a page ran last, so that it can resume it. Below, `home` is the page's own game, if
 * it has one.
 */

import type { Cartridge } from "../run/run.ts";
import { DATABASE_KEYS } from "../store/keys.ts";
import type { Store } from "../store/store.ts";

export interface Choice {
  file?: string;
  /** The bare machine that was running, if no file was. */
  machine?: string;
  /** True if a game's page went back to its own game, while it still remembers the user's file. */
  resting?: boolean;
}

/** Every game's page reads this as it opens, so it is checked without the validation library. */
function isChoice(stored: unknown): stored is Choice {
  const { version, file = "", machine = "", resting = false } = Object(stored);
  return version === 1 && typeof file === "string" && typeof machine === "string" &&
    typeof resting === "boolean";
}

export async function readChoice(
  { database }: Store,
  home: Cartridge | undefined,
): Promise<Choice> {
  const stored = await database.read(DATABASE_KEYS.choice(home?.id)).catch(() => undefined);
  return isChoice(stored) ? stored : {};
}

/** A failed write is ignored. The next visit then simply starts as a first visit does. */
export async function writeChoice(
  { database }: Store,
  home: Cartridge | undefined,
  choice: Choice,
): Promise<void> {
  const key = DATABASE_KEYS.choice(home?.id);
  const stored = { version: 1, savedAt: Date.now(), ...choice };
  await database.change(key, () => ({ [key]: stored })).catch(() => {});
}
