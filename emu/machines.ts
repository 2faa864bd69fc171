/**
 * The list of every machine. A game's page loads only its own, and reaches this list only through
 * load.ts.
 */

import { chip8 } from "./chip8/descriptor.ts";
import { cpc } from "./cpc/descriptor.ts";
import type { MachineId } from "./machine.ts";
import { sam } from "./sam/descriptor.ts";
import { vip } from "./vip/descriptor.ts";

export const MACHINES = { vip, cpc, sam, chip8 };

declare module "./machine.ts" {
  interface ListedMachines extends Record<keyof typeof MACHINES, true> {}
}

export const MACHINE_IDS = Object.keys(MACHINES) as MachineId[];

/** A table with a value for each machine. */
export function byMachine<Value>(
  valueOf: (id: MachineId) => Value,
): Record<MachineId, Value> {
  const entries = MACHINE_IDS.map((id) => [id, valueOf(id)]);
  return Object.fromEntries(entries);
}

export function isBasic(machine: MachineId): boolean {
  return MACHINES[machine].language.kind === "basic";
}
