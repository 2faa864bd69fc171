import assert from "node:assert/strict";
import { fingerprintOf } from "../../player/run/fingerprint.ts";
import { fastForwardTo, takeOver } from "../../player/run/fast_forward.ts";
import { Rewind } from "../../player/run/rewind.ts";
import { Run } from "../../player/run/run.ts";
import { startRun } from "../../site/folder/scene.ts";
import { ownGame, playAtRandom, SLUGS } from "../support/random_play.ts";

for (const slug of SLUGS) {
  Deno.test(`rewinding ${slug} passes through its last 30 s of play, and the run still replays`, async () => {
    const run = startRun(await ownGame(slug), { seed: 5 });
    const rewind = new Rewind(run);
    const seen = new Map();
    playAtRandom(run, 6000, {
      afterFrame() {
        rewind.note();
        if (run.cue?.pace !== "fast" && !run.isOver) seen.set(run.frame, fingerprintOf(run));
      },
    });
    while (rewind.back(37)) {
      assert.equal(fingerprintOf(run), seen.get(run.frame), `frame ${run.frame}`);
    }
    const seconds = [...seen.keys()].filter((frame) => frame > run.frame).length /
      run.machine.spec.framesPerSecond;
    assert.ok(seconds >= 29.9 && seconds < 33.1, `${seconds} s`);

    takeOver(run);
    playAtRandom(run, 400, { seed: 9 });
    const again = new Run(run.cartridge, run.opening, run.past());
    await fastForwardTo(again, run.frame);
    assert.deepEqual({ ...again.machine.save().parts, sound: null }, {
      ...run.machine.save().parts,
      sound: null,
    });
  });
}
