import { VIP_QUIRKS } from "../../emu/chip8/options.ts";
import { loadVariables } from "../../emu/load.ts";
import { isBasic } from "../../emu/machines.ts";
import { listVariables } from "../../emu/variables.ts";
import { fillHint } from "../../player/run/hints.ts";
import type { Run } from "../../player/run/run.ts";

/** What `inlay run --json` prints. */
export async function reportOn(run: Run): Promise<Record<string, unknown>> {
  const { machine, cue, cartridge: { game } } = run;
  const names = Object.keys({ ...game.memory, ...game.settings });
  const hint = cue?.hint && fillHint(cue.hint, (name) => run.read(name));
  return {
    machine: machine.spec.id,
    firmware: machine.save().firmware,
    stop: machine.stop ?? null,
    ...!isBasic(machine.spec.id) && interpreterOf(run),
    variables: listVariables(await loadVariables(machine.spec.id), machine),
    values: Object.fromEntries(names.map((name) => [name, run.value(name)])),
    cue: cue ? { ...cue, hint } : null,
  };
}

/**
 * Reports a CHIP-8 run's quirks and speed. The speed is null on a VIP, where instructions differ in
 * length.
 */
function interpreterOf({ cartridge: { media } }: Run): Record<string, unknown> {
  const options = media?.kind === "program" ? media.options : undefined;
  return { quirks: options?.quirks ?? VIP_QUIRKS, speed: options?.speed ?? null };
}
