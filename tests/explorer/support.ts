import { explore } from "../../emu/explorer/explore.ts";
import type { FoundKeys } from "../../emu/explorer/keys.ts";
import { WALK_SEED, Walker } from "../../emu/explorer/walker.ts";
import { finish } from "../../emu/headless.ts";
import { loadCore, loadFormats } from "../../emu/load.ts";
import type { Machine, MachineId } from "../../emu/machine.ts";

/** " / " parts the lines of the source. */
export async function started(machine: MachineId, source: string): Promise<Machine> {
  const bytes = (await loadFormats(machine)).compile(source.replaceAll(" / ", "\n"));
  return (await loadCore(machine))({ media: { kind: "program", bytes }, seed: WALK_SEED });
}

export async function keysOf(
  machine: MachineId,
  source: string,
  readme?: string,
): Promise<FoundKeys> {
  return finish(explore(new Walker(await started(machine, source)), readme)).keys;
}
