/**
 * Lists what a page's first frame waits for. The player asks for these one after another, as it
 * finds that it needs them. Named in the page, they all arrive together.
 */

import type { MachineId } from "../../emu/machine.ts";
import { coreFor, STARTERS } from "./bundle.ts";
import type { Page } from "./site.ts";

/** Gives paths in Inlay's folder, with the machine's core first. */
export function startModules(
  machine: MachineId,
  { playing, isPlain }: NonNullable<Page["player"]>,
): string[] {
  const modules = [coreFor(machine, isPlain)];
  if (!playing) return modules;
  const { game: { firmware, hasDisc, inspects }, media: { kind } } = playing;
  if (firmware || hasDisc || kind !== "program") {
    modules.push(STARTERS.machines, coreFor(machine, false));
  }
  if (firmware || hasDisc || kind === "disc" || kind === "tape") {
    modules.push(STARTERS.discs);
  }
  if (kind === "disc") modules.push("player/library/carry_over.ts");
  if (firmware) modules.push("player/store/roms.ts", "emu/files/roms.ts");
  if (inspects) {
    modules.push(STARTERS.inspector, STARTERS.machines, `emu/${machine}/variables.ts`);
  }
  return modules;
}
