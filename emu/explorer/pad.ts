/** Lays out found keys as a pad. */

import type { FoundKeys } from "./keys.ts";
import type { Directions } from "./steering.ts";

export interface Button {
  key: string;
  label: string;
}

export interface FoundPad {
  directions?: Directions;
  diagonals?: boolean;
  buttons: Button[];
  more?: Button[];
  grows?: boolean;
}

/**
 * Returns undefined if no key was found. Keys that do not fit in `most` buttons go under "More
 * keys".
 */
export function padFor(found: FoundKeys, most: number): FoundPad | undefined {
  const { directions, diagonals, playing, starting, others, labels } = found;
  const steers = Object.keys(directions).length > 0;
  const main = steers || playing.length > 0 ? [...playing, ...starting] : [...starting, ...others];
  const rest = others.filter((key) => !main.includes(key));
  // If some keys are left over, the "More keys" button takes up one of the `most` buttons.
  const count = rest.length === 0 && main.length <= most ? most : Math.min(main.length, most - 1);
  const all = [...main, ...rest].map((key) => ({ key, label: labels[key] ?? labelOf(key) }));
  if (!steers && all.length === 0) return;
  return {
    ...steers && { directions, ...diagonals && { diagonals } },
    buttons: all.slice(0, count),
    ...all.length > count && { more: all.slice(count) },
    grows: true,
  };
}

export function labelOf(key: string): string {
  return key[0] + key.slice(1).toLowerCase().replace("_", " ");
}
