/**
 * This folder keeps what a user has made: saves, records, settings, drafts and discs. IndexedDB is
 * the truth. stored_game.ts is the place to start, and docs/formats.md lists the keys.
 */

import type { Values } from "../run/game.ts";

/** Changes to make together. `undefined` deletes. */
export type Changes = Record<string, unknown>;

/** A store that is only read, such as an export file. */
export interface Source {
  /** localStorage. It can be read at once, and written as the page dies, but is flushed late. */
  local: { read(key: string): unknown; keys(): string[] };
  /** IndexedDB. */
  database: { read(key: string): Promise<unknown>; keys(): Promise<string[]> };
}

/** Any write throws, or rejects, if storage is denied or full. */
export interface Store extends Source {
  local: Source["local"] & { write(key: string, value: unknown): void };
  database: Source["database"] & {
    /** Reads some keys and makes the changes that follow from their values, all or none. */
    change(keys: string | string[], decide: (...old: unknown[]) => Changes): Promise<void>;
  };
}

/** The numbers in a stored value, by name. */
export function valuesIn(stored: unknown): Values {
  return Object.fromEntries(
    Object.entries(stored ?? {}).filter(([, value]) => Number.isFinite(value)),
  );
}

/** Each name of either, with its higher number. */
export function highestOf(first: Values, second: Values): Values {
  const higher = Object.entries(second).filter(([name, value]) => !(first[name] >= value));
  return { ...first, ...Object.fromEntries(higher) };
}

let lastTime = 0;

/** The time in ms, but later than any that this page has given, even if the clock is put back. */
export function timeStamp(after = 0): number {
  return lastTime = Math.max(Date.now(), lastTime + 1, after + 1);
}
