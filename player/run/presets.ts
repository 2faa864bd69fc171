/**
 * Applies settings and kept values to a program on a disc, tape or snapshot. The program's loader
 * would overwrite a value that was poked at the start. So Inlay waits until the program stores its
 * own starting value, such as 3 lives, and then overwrites that.
 */

import { NO_OUTPUTS } from "../../emu/headless.ts";
import type { MachineState, Outputs } from "../../emu/machine.ts";
import type { Run } from "./run.ts";

interface Preset {
  name: string;
  /** The program's own starting value. */
  own: number;
  wanted: number;
  /** The value in memory when the frame began. */
  before: number;
}

/** Runs one frame, then overwrites any starting value that the program stored during it. */
export function runWithPresets(run: Run, outputs: Outputs): void {
  const { machine } = run;
  const presets = presetsDue(run);
  if (presets.length === 0) return machine.runFrame(outputs);
  const start = machine.tape?.isLoading ? undefined : machine.save();
  const discRevision = machine.drive?.revision;
  machine.runFrame(outputs);
  for (const preset of presets) {
    if (run.value(preset.name) !== preset.own) continue;
    // Machine states do not include the disc, so a frame that wrote to it cannot be run again.
    const canRerun = start && machine.drive?.revision === discRevision;
    if (!canRerun || wasAssigned(run, start, preset)) run.write(preset.name, preset.wanted);
  }
}

/**
 * Lists the presets to watch in this frame. A value that lies between the wanted one and the
 * program's own is left alone. For example, if 9 lives were wanted in place of 3, losing lives from
 * 5 down to 3 must not reset them to 9.
 */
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
 * Whether the program assigned its starting value during the last frame, rather than reaching it by
 * counting. To find out, the frame is run again from a different value. An assignment such as
 * `lives = 3` gives the same result, but a decrement does not.
 */
function wasAssigned(run: Run, start: MachineState, { name, own, before }: Preset): boolean {
  const { machine } = run;
  const end = machine.save();
  machine.restore(start);
  if (!Number.isNaN(before)) run.write(name, before + 1 === own ? own + 1 : before + 1);
  machine.runFrame(NO_OUTPUTS);
  const isSame = run.value(name) === own;
  machine.restore(end);
  return isSame;
}
