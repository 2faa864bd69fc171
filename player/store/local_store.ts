/**
 * localStorage, for small JSON values that must be read synchronously or written as a page closes.
 */

import { pageData } from "../page_data.ts";
import { isLocalKey } from "./keys.ts";

/** The name includes the base path, so that sites on one origin have separate stores. */
export function storeName(): string {
  return `inlay:${pageData().base}`;
}

export function readLocal(key: string): unknown {
  try {
    return JSON.parse(localStorage.getItem(storeName() + key)!) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Throws if storage is denied or full. */
export function writeLocal(key: string, value: unknown): void {
  if (value === undefined) localStorage.removeItem(storeName() + key);
  else localStorage.setItem(storeName() + key, JSON.stringify(value));
}

export function localKeys(): string[] {
  const prefix = storeName();
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(prefix))
      .map((key) => key.slice(prefix.length)).filter(isLocalKey);
  } catch {
    return [];
  }
}
