/** The daily course. Everyone plays the same levels, because the seed is computed from the date. */

import { asciiBytes } from "../../emu/bytes.ts";
import { crc32 } from "../../emu/crc32.ts";
import type { Game, Values } from "./game.ts";

const DAY_MS = 86_400_000;

/** The date where the user is, as 2027-01-31. */
export function today(now = new Date()): string {
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

export function msUntilTomorrow(now = new Date()): number {
  return new Date(now).setHours(24, 0, 0, 0) - now.getTime();
}

export function dayBefore(day: string): string {
  return new Date(Date.parse(day) - DAY_MS).toISOString().slice(0, 10);
}

/** Whether a date is within a day of today, which allows for time zones and play past midnight. */
export function isCurrent(day: string, now = today()): boolean {
  return Math.abs(Date.parse(day) - Date.parse(now)) <= DAY_MS;
}

export function hasSeed({ score }: Game): boolean {
  return score?.seedSetting !== undefined;
}

/**
 * Returns the seed setting for a date. The seed is never 0, since 0 tells a game to pick its own
 * seed.
 */
export function courseOn(day: string, id: string, { score, settings }: Game): Values {
  const name = score!.seedSetting!;
  const { min, max } = { ...settings[name], ...score!.daily };
  const least = Math.max(min, 1);
  // The checksums of nearby dates differ in a regular way, so a second checksum scrambles them.
  const mixed = crc32(asciiBytes(String(crc32(asciiBytes(`${day} ${id}`)))));
  return { [name]: least + mixed % (max - least + 1) };
}

/** Counts the consecutive days played, ending today or yesterday. `days` has each day's score. */
export function streakOf(days: Values, now = today()): number {
  let streak = 0;
  const last = now in days ? now : dayBefore(now);
  for (let day = last; day in days; day = dayBefore(day)) streak++;
  return streak;
}
