import assert from "node:assert/strict";
import { ALL_OUTPUTS } from "../../emu/headless.ts";
import type { Machine } from "../../emu/machine.ts";

/** Save, run on, restore into `elsewhere`, run on: state, picture and sound must agree. */
export function assertStateRule(machine: Machine, elsewhere: Machine, frames = 20): void {
  const saved = machine.save();
  const untouched = structuredClone(saved);
  elsewhere.restore(saved);
  for (let frame = 0; frame < frames; frame++) {
    machine.runFrame(ALL_OUTPUTS);
    elsewhere.runFrame(ALL_OUTPUTS);
    assert.deepEqual(elsewhere.picture.pixels, machine.picture.pixels, `picture, frame ${frame}`);
    assert.deepEqual(heard(elsewhere), heard(machine), `sound, frame ${frame}`);
  }
  assert.deepEqual(elsewhere.save(), machine.save());
  assert.deepEqual(saved, untouched, "the saved state shares memory with a machine");
}

function heard({ sound }: Machine): Float32Array {
  return sound.samples.slice(0, sound.length);
}
