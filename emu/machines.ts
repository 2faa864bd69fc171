/** Loads a machine's code on demand, so that a page downloads only the one that it runs. */

import type { Formats } from "./formats.ts";
import type { MachineId, StartMachine } from "./machine.ts";

export const MACHINE_IDS = ["vip", "cpc", "sam"] as const satisfies readonly MachineId[];

const CORES = {
  vip: () => import("./vip/index.ts"),
  cpc: () => import("./cpc/index.ts"),
  sam: () => import("./sam/index.ts"),
};

const FORMATS = {
  vip: () => import("./vip/formats.ts"),
  cpc: () => import("./cpc/formats.ts"),
  sam: () => import("./sam/formats.ts"),
};

export async function loadCore(machine: MachineId): Promise<StartMachine> {
  return (await CORES[machine]()).start;
}

export async function loadFormats(machine: MachineId): Promise<Formats> {
  return (await FORMATS[machine]()).formats;
}
