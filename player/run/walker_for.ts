/** Gives the explorer a machine of its own, so that the game being played is never disturbed. */

import { WALK_SEED, Walker } from "../../emu/explorer/walker.ts";
import type { Run } from "./run.ts";

/** Makes a walker at the start of a run's program, just as `inlay new` would start it. */
export function walkerFor({ cartridge: { start, media, roms, disc } }: Run): Walker {
  return new Walker(start({ media, roms, disc, seed: WALK_SEED }));
}

/** Copies the run's present state into a walker, with no key down. */
export function copyRunInto(walker: Walker, run: Run): void {
  const { machine } = walker;
  machine.drive?.insert(run.machine.drive!.image());
  machine.restore(run.machine.save());
  for (const key of run.keysDown) machine.setKey(key, false);
}
