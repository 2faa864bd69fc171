/**
 * This folder stores what a user has made: saves, records, settings, drafts and discs. IndexedDB
 * holds the master copy, and localStorage holds preferences and the last few seconds of play. Start
 * reading at stored_game.ts. docs/formats.md lists the keys.
 */

import type { Values } from "../run/game.ts";

/** New values by key, to be written together. A value of `undefined` deletes its key. */
export type Changes = Record<string, unknown>;

/** A store that is only read, such as an export file. */
export interface ReadOnlyStore {
  /** localStorage. It is synchronous, so it works as a page closes, but reaches the disk late. */
  local: { read(key: string): unknown; keys(): string[] };
  /** IndexedDB. */
  database: { read(key: string): Promise<unknown>; keys(): Promise<string[]> };
}

/** Any write throws, or rejects, if storage is denied or full. */
export interface Store extends ReadOnlyStore {
  local: ReadOnlyStore["local"] & { write(key: string, value: unknown): void };
  database: ReadOnlyStore["database"] & {
    /** Reads some keys and writes the changes that `decide` returns, in one atomic transaction. */
    change(keys: string | string[], decide: (...old: unknown[]) => Changes): Promise<void>;
  };
}

/** Returns the finite numbers in a stored object, by name, and drops everything else. */
export function valuesIn(stored: unknown): Values {
  return Object.fromEntries(
    Object.entries(stored ?? {}).filter(([, value]) => Number.isFinite(value)),
  );
}

/** Merges two sets of values, taking the higher number for a name that is in both. */
export function highestOf(first: Values, second: Values): Values {
  const higher = Object.entries(second).filter(([name, value]) => !(first[name] >= value));
  return { ...first, ...Object.fromEntries(higher) };
}

let lastTime = 0;

/**
 * Returns the time in ms. The result is always later than `after` and than this page's earlier
 * stamps, even if the clock is put back.
 */
export function timeStamp(after = 0): number {
  return lastTime = Math.max(Date.now(), lastTime + 1, after + 1);
}
