/** The site's IndexedDB database. */

import { createStore, del, get, keys, promisifyRequest, set, type UseStore } from "idb-keyval";
import { guardAgainstPageFreeze } from "./page_freeze.ts";
import { storeName } from "./local_store.ts";
import type { Changes } from "./store.ts";

let opened: UseStore | undefined;

function store(): UseStore {
  return opened ??= guardAgainstPageFreeze(createStore(storeName(), "items"));
}

// These functions are async so that a browser that denies storage causes a rejection, not an
// exception.
export async function readStored(key: string): Promise<unknown> {
  return await get(key, store());
}

export async function writeStored(key: string, value: unknown): Promise<void> {
  await set(key, value, store());
}

export async function deleteStored(key: string): Promise<void> {
  await del(key, store());
}

export async function storedKeys(): Promise<string[]> {
  return await keys<string>(store());
}

/** Reads some keys and writes the changes that `decide` returns, in one atomic transaction. */
export async function changeStored(
  read: string | string[],
  decide: (...old: unknown[]) => Changes,
): Promise<void> {
  await store()("readwrite", (items) => {
    const done = promisifyRequest(items.transaction);
    // The writes are still in time, since a transaction stays open during the microtasks that its
    // own requests trigger.
    Promise.all([read].flat().map((key) => promisifyRequest(items.get(key)))).then((old) => {
      for (const [each, value] of Object.entries(decide(...old))) {
        if (value === undefined) items.delete(each);
        else items.put(value, each);
      }
    }).catch(() => items.transaction.abort())
      // `abort` throws if a failed request has already ended the transaction. `done` has the error.
      .catch(() => {});
    return done;
  });
}

let persistenceAsked = false;

/**
 * Asks the browser not to evict the site's storage. Firefox prompts the user, so call this only
 * when the user has chosen to save something.
 */
export function askForPersistence(): void {
  if (!persistenceAsked) navigator.storage?.persist?.().catch(() => {});
  persistenceAsked = true;
}
