import { changeStored, readStored, storedKeys } from "./database.ts";
import { localKeys, readLocal, writeLocal } from "./local_store.ts";
import type { Store } from "./store.ts";

export const browserStore: Store = {
  local: { read: readLocal, write: writeLocal, keys: localKeys },
  database: { read: readStored, change: changeStored, keys: storedKeys },
};
