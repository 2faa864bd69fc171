import type { MachineId } from "../../emu/machine.ts";
import { LOCAL_KEYS } from "./keys.ts";
import { readLocal } from "./local_store.ts";

export interface Preferences {
  muted: boolean;
  /** From 0 to 1. */
  volume: number;
  leftHanded: boolean;
  swipe: boolean;
  haptics: boolean;
  limitFlashes: boolean;
  /** Whether a game's overlay is shown. */
  labels: boolean;
  look: "sharp" | "crt" | "green";
  /** Lets a CHIP-8 pixel glow on for a moment, which hides the flicker of redrawn sprites. */
  persistence: boolean;
  padSize: "small" | "medium" | "large";
  /** For each game, the machine key that each `KeyboardEvent.code` or `gamepadCode` presses. */
  keyMaps: Record<string, Record<string, string>>;
  /** For each game, whether the whole keyboard shows in place of its pad. */
  keyboardFor: Record<string, boolean | undefined>;
  /** The machines for which the user has switched on genuine ROMs. */
  genuine: MachineId[];
  /** For each game that overrides `genuine`, whether it runs on genuine ROMs. */
  genuineFor: Record<string, boolean | undefined>;
}

const DEFAULTS: Preferences = {
  muted: false,
  volume: 1,
  leftHanded: false,
  swipe: false,
  haptics: true,
  limitFlashes: true,
  labels: true,
  look: "sharp",
  persistence: false,
  padSize: "medium",
  keyMaps: {},
  keyboardFor: {},
  genuine: [],
  genuineFor: {},
};

export function readPreferences(read = readLocal): Preferences {
  return withDefaults(read(LOCAL_KEYS.preferences));
}

function withDefaults(stored: unknown): Preferences {
  const valid = Object.entries(stored ?? {}).filter(([name, value]) =>
    value?.constructor === DEFAULTS[name as keyof Preferences]?.constructor
  );
  return { ...DEFAULTS, ...Object.fromEntries(valid) };
}

/**
 * Applies changes to preferences. Per-game preferences are merged game by game, not replaced whole.
 */
export function withChanges(before: Preferences, changes: Partial<Preferences>): Preferences {
  return {
    ...before,
    ...changes,
    keyMaps: { ...before.keyMaps, ...changes.keyMaps },
    keyboardFor: { ...before.keyboardFor, ...changes.keyboardFor },
    genuineFor: { ...before.genuineFor, ...changes.genuineFor },
  };
}

/**
 * Merges two devices' preferences. Those that the user has changed `here` win, and the rest come
 * from `elsewhere`.
 */
export function mergedPreferences(here: unknown, elsewhere: unknown): Preferences {
  const chosen = Object.entries(withDefaults(here)).filter(([name, value]) =>
    JSON.stringify(value) !== JSON.stringify(DEFAULTS[name as keyof Preferences])
  );
  return withChanges(withDefaults(elsewhere), Object.fromEntries(chosen));
}
