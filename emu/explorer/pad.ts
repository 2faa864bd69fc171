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

/** Returns undefined if no key was found. What does not fit in `most` buttons is one tap away. */
export function padFor(found: FoundKeys, most: number): FoundPad | undefined {
  const { directions, diagonals, playing, starting, others, labels } = found;
  const steers = Object.keys(directions).length > 0;
  const main = [...playing, ...starting];
  // A control to reach one more key would take as much room as the key does.
  const count =
    others.length + main.length <= most && (others.length <= 1 || !steers && main.length === 0)
      ? most
      : Math.min(main.length, most - 1);
  const all = [...main, ...others].map((key) => ({ key, label: labels[key] ?? labelOf(key) }));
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
