import { loadCore, loadFormats } from "../../emu/load.ts";
import type { Machine, MachineId } from "../../emu/machine.ts";
import { WALK_SEED } from "../../emu/explorer/walker.ts";

/** " / " parts the lines of the source. */
export async function started(machine: MachineId, source: string): Promise<Machine> {
  const bytes = (await loadFormats(machine)).compile(source.replaceAll(" / ", "\n"));
  return (await loadCore(machine))({ media: { kind: "program", bytes }, seed: WALK_SEED });
}
