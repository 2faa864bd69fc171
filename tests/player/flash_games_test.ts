/** The games' worst moments, as the page shows them. */

import assert from "node:assert/strict";
import { NO_OUTPUTS, PICTURE_ONLY, runFrames } from "../../emu/headless.ts";
import { Rewind } from "../../player/run/rewind.ts";
import { viewOf } from "../../player/video/crop.ts";
import { loadGame } from "../../site/folder/games.ts";
import { ownPath } from "../../site/root.ts";
import { startRun } from "../../site/folder/scene.ts";
import { MinesPlayer } from "../games/mines_player.ts";
import { describeColour } from "../support/flash_analyser.ts";
import { Screening } from "../support/flash_screening.ts";

const FAST_FORWARD = 5;

async function start(slug, options) {
  return startRun(await loadGame(ownPath(`games/${slug}`)), options);
}

/** Shows the same pictures unlimited, limited and with reduced motion. */
function record(run, { kind = "program", pictures, gapMs, step }) {
  const { spec } = run.machine;
  const [raw, limited, calm] = [{ enabled: false }, {}, { calm: true }]
    .map((options) => new Screening(spec, viewOf(spec, kind), options));
  for (let picture = 0; picture < pictures; picture++) {
    step(picture, { raw, limited, calm });
    for (const each of [raw, limited, calm]) each.show(run.machine.picture.pixels, picture * gapMs);
  }
  for (const { analyser } of [limited, calm]) {
    assert.ok(analyser.verdict.passes, JSON.stringify(analyser.verdict));
  }
  return { raw, limited, calm };
}

/** Level 20, where the walls flash fastest, with the player in the bottom left corner. */
async function inTheMaze() {
  const run = await start("volt-maze", { settings: { firstLevel: 20, seed: 7 } });
  runFrames(run, 170, [{ key: "SPACE", down: 150, up: 155 }]);
  while (run.cue.pace === "fast") run.runFrame(NO_OUTPUTS);
  return run;
}

function bangOnTheWall(run, frames) {
  for (let frame = 1; frame <= frames; frame++) {
    run.setKey("O", run.frame % 8 < 4);
    run.runFrame(frame === frames ? PICTURE_ONLY : NO_OUTPUTS);
  }
}

Deno.test("Volt Maze's walls flash untouched, even fast-forwarded", async () => {
  const run = await inTheMaze();
  const step = () => runFrames(run, FAST_FORWARD);
  const { limited, calm } = record(run, { pictures: 75, gapMs: 20, step });
  assert.equal(limited.altered, 0);
  const colours = new Set(calm.frame);
  assert.ok(calm.altered > 0, "reduced motion softens the walls");
  assert.ok(colours.has(0xffff00), "and leaves the player bright");
});

Deno.test("every hit in Volt Maze shows, the first in full white", async () => {
  const run = await inTheMaze();
  const lit = { raw: [], limited: [], calm: [] };
  const step = (_, screenings) => {
    for (const name in lit) lit[name].push(describeColour(screenings[name].frame[0]).luminance);
    bangOnTheWall(run, 1);
  };
  record(run, { pictures: 125, gapMs: 20, step });
  assert.ok(run.read("hp") <= 20);
  for (const luminances of [lit.limited, lit.calm]) {
    assert.deepEqual(luminances.map((each) => each > 0.04), lit.raw.map((each) => each > 0.04));
    assert.ok(luminances.find((each) => each > 0) > 0.99);
  }
});

Deno.test("Volt Maze's whole border fails unlimited, fast-forwarded and rewound", async () => {
  const run = await inTheMaze();
  const rewind = new Rewind(run);
  const forward = () => {
    for (let frame = 0; frame < FAST_FORWARD; frame++) {
      bangOnTheWall(run, 1);
      rewind.note();
    }
  };
  const hurried = record(run, { kind: "disc", pictures: 55, gapMs: 20, step: forward });
  assert.equal(hurried.raw.analyser.verdict.passes, false);
  const rewound = record(run, {
    kind: "disc",
    pictures: 40,
    gapMs: 60,
    step: () => rewind.back(6),
  });
  assert.equal(rewound.raw.analyser.verdict.passes, false);
});

Deno.test("seeking to and fro between Mines' screens fails unlimited", async () => {
  const run = await start("mines-of-magrathea", { settings: { seed: 5 } });
  const player = new MinesPlayer(run.machine, run.cartridge.game.input);
  player.chooseSkill(1);
  const bill = run.machine.save();
  player.tap("N");
  player.studyCave();
  const states = [bill, run.machine.save()];
  const step = (picture) => {
    run.machine.restore(states[picture % 2]);
    runFrames(run, 2);
  };
  assert.equal(record(run, { pictures: 14, gapMs: 100, step }).raw.analyser.verdict.passes, false);
});

Deno.test("the explosion in Mines passes, and keeps its colours at true speed", async () => {
  for (const speed of [1, FAST_FORWARD]) {
    const run = await start("mines-of-magrathea", { settings: { seed: 5 } });
    const player = new MinesPlayer(run.machine, run.cartridge.game.input);
    player.chooseSkill(1);
    player.tap("N");
    player.treadOnAMine(player.studyCave());
    const step = () => runFrames(run, speed);
    const { limited } = record(run, { pictures: 400 / speed, gapMs: 20, step });
    assert.match(run.cue.hint, /mine|Blown up/);
    if (speed === 1) assert.equal(limited.altered, 0);
  }
});

Deno.test("the blinking in Most Dangerous Game is untouched", async () => {
  for (const speed of [1, FAST_FORWARD]) {
    const run = await start("most-dangerous-game", { seed: 5 });
    runFrames(run, 100);
    const step = (picture) => {
      run.setKey("68042"[Math.floor(picture / 20) % 5], picture % 20 < 8);
      runFrames(run, speed);
    };
    const { raw, limited, calm } = record(run, { pictures: 300, gapMs: 1000 / 60, step });
    assert.equal(limited.altered, 0);
    if (speed === 1) assert.equal(calm.altered, 0);
    else assert.ok(raw.analyser.verdict.general > 0, "nothing blinked");
  }
});
