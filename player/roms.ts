import type { MachineId } from "../emu/machine.ts";
import { readStored, storedKeys } from "./saves/database.ts";

/** The user's genuine firmware for a machine, or nothing if there is none. */
export async function romsFor(machine: MachineId): Promise<Uint8Array[] | undefined> {
  const keys = (await storedKeys()).filter((key) => key.startsWith(`rom/${machine}/`));
  return keys.length ? await Promise.all(keys.map(readStored)) as Uint8Array[] : undefined;
}
