/** Loads a machine's code on demand, so that a page downloads only the one that it runs. */

import type { Analyser } from "./analyser.ts";
import type { Descriptor } from "./descriptor.ts";
import type { Formats } from "./formats.ts";
import type { MachineId, StartMachine } from "./machine.ts";
import type { Variables } from "./variables.ts";

async function describe(machine: MachineId): Promise<Descriptor> {
  return (await import("./machines.ts")).MACHINES[machine];
}

export async function loadAnalyser(machine: MachineId): Promise<Analyser> {
  return (await (await describe(machine)).analyser()).analyser;
}

export async function loadCore(machine: MachineId): Promise<StartMachine> {
  return (await (await describe(machine)).core()).start;
}

export async function loadFormats(machine: MachineId): Promise<Formats> {
  return (await (await describe(machine)).formats()).formats;
}

export async function loadVariables(machine: MachineId): Promise<Variables> {
  return (await (await describe(machine)).variables()).variables;
}

/** Returns undefined for a machine with no drive. */
export async function loadBlankDisc(machine: MachineId): Promise<Uint8Array | undefined> {
  return await (await describe(machine)).blankDisc?.();
}

/** Loads a core that gives a blank disc to any program without one, for runs that store nothing. */
export async function loadCoreWithDisc(machine: MachineId): Promise<StartMachine> {
  const [start, blank] = await Promise.all([loadCore(machine), loadBlankDisc(machine)]);
  return (options) =>
    start({
      ...options,
      disc: options.disc ?? (options.media?.kind === "disc" ? undefined : blank),
    });
}
