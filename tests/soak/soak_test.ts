/** The soak in brief and with no page. `deno task fuzz` runs it for longer. */

import assert from "node:assert/strict";
import { Rewind } from "../../player/run/rewind.ts";
import { takeOver } from "../../player/run/fast_forward.ts";
import { loadGame } from "../../site/folder/games.ts";
import { ownPath } from "../../site/root.ts";
import { startRun } from "../../site/folder/scene.ts";
import { fuzzOptions } from "../support/fuzz.ts";
import { CPC, SAM, VIP } from "../support/pages.ts";
import { playAtRandom } from "./headless.ts";

for (const path of [VIP, CPC, SAM]) {
  Deno.test(`${path} stays sane under random keys and rewinds, in every situation`, async () => {
    const folder = await loadGame(ownPath(path));
    const { numRuns: stretches, seed } = fuzzOptions(2);
    for (const { settings } of [{}, ...Object.values(folder.game.situations)]) {
      const run = startRun(folder, { settings, seed });
      const rewind = new Rewind(run);
      let changes = 0;
      for (let stretch = 0; stretch < stretches; stretch++) {
        const afterFrame = () => rewind.note();
        changes += playAtRandom(run, { seconds: 40, seed: seed + stretch, afterFrame });
        assert.ok(rewind.back(200));
        takeOver(run);
      }
      assert.ok(changes > 2 * stretches, `little happened with ${JSON.stringify(settings)}`);
    }
  });
}
