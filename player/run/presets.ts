/**
 * Gives settings and kept values to a program on a disc, tape or snapshot. Its loader would
 * overwrite a poke, so each is put in whenever the program stores its own starting value.
 */

import { NO_OUTPUTS } from "../../emu/headless.ts";
import type { MachineState, Outputs } from "../../emu/machine.ts";
import type { Run } from "./run.ts";

interface Preset {
  name: string;
  /** The program's own starting value. */
  own: number;
  wanted: number;
  /** The value as the frame began. */
  before: number;
}

/** Runs one frame of the run's machine. */
export function runWithPresets(run: Run, outputs: Outputs): void {
  const { machine } = run;
  const presets = presetsDue(run);
  if (presets.length === 0) return machine.runFrame(outputs);
  const start = machine.tape?.isLoading ? undefined : machine.save();
  const writes = machine.drive?.revision;
  machine.runFrame(outputs);
  for (const preset of presets) {
    if (run.value(preset.name) !== preset.own) continue;
    // A state holds no disc, so a frame that wrote to one cannot be run twice.
    const canRerun = start && machine.drive?.revision === writes;
    if (!canRerun || storesAnyway(run, start, preset)) run.write(preset.name, preset.wanted);
  }
}

/** A value between the player's and the program's is on its way there by play, as lives are. */
function presetsDue(run: Run): Preset[] {
  const presets: Preset[] = [];
  for (const [name, wanted] of Object.entries({ ...run.opening.kept, ...run.settings })) {
    const place = run.placeOf(name);
    const own = place && "replaces" in place ? place.replaces : undefined;
    if (own === undefined || own === wanted) continue;
    const before = run.value(name);
    const isBetween = before > Math.min(own, wanted) && before < Math.max(own, wanted);
    if (before !== own && !isBetween) presets.push({ name, own, wanted, before });
  }
  return presets;
}

/**
 * Runs the frame again from another value. `lives = 3` gives the same result, and `lives - 1` from
 * 4 does not.
 */
function storesAnyway(run: Run, start: MachineState, { name, own, before }: Preset): boolean {
  const { machine } = run;
  const end = machine.save();
  machine.restore(start);
  if (!Number.isNaN(before)) run.write(name, before + 1 === own ? own + 1 : before + 1);
  machine.runFrame(NO_OUTPUTS);
  const isSame = run.value(name) === own;
  machine.restore(end);
  return isSame;
}
