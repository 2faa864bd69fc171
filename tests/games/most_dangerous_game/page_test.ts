// What game.json tells the page must agree with the program.

import assert from "node:assert/strict";
import { runFrames, tap } from "../../../emu/headless.ts";
import { completeScene } from "../../../player/declarations/game_rules.ts";
import { playScene, startRun } from "../../../site/folder/scene.ts";
import { folder, SOLO_MATCHES } from "./match.ts";
import { SYMBOLS, VARIATIONS } from "./table.ts";

/** The cue that holds once the keys have been played. */
function cueAfter(keys: string, settings = {}) {
  const run = startRun(folder, { settings: { wallChance: 0, ...settings }, seed: 1 });
  const settle = () => {
    do runFrames(run, 8); while (run.read("activity") === 0 && run.read("phase") < 4);
  };
  settle();
  for (const key of keys.replaceAll(" ", "")) {
    tap(run.machine, [key]);
    settle();
  }
  return run.cue!;
}

Deno.test("each name in game.json is at its label in the source", () => {
  const { memory, settings } = folder.game;
  for (const [name, { address }] of Object.entries({ ...memory, ...settings })) {
    assert.equal(SYMBOLS.get(name.replace(/[A-Z]/g, (c) => `_${c.toLowerCase()}`)), address, name);
  }
  const documented = Object.entries(settings).map(([name, s]) => [name, [s.address, s.default]]);
  assert.deepEqual(Object.fromEntries(documented), VARIATIONS);
});

Deno.test("the hint and the pad follow the game", () => {
  assert.equal(startRun(folder).cue?.pace, "fast");
  const moments: [keys: string, settings: object, hint: RegExp, label?: string][] = [
    ["", {}, /^Hunted: run/, "End turn"],
    ["6", {}, /^Hunted: .* left/, "End turn"],
    ["0", {}, /^Hunter: close in/, "Take aim"],
    ["0", { bullets: 0 }, /no bullets/, "End turn"],
    ["0", { turns: 1 }, /last turn/, "Take aim"],
    ["00", {}, /direction to shoot/, "Hold fire"],
    ["0 400 68", { stride: 7, huntedMoves: 2 }, /stop the escape/, "Take aim"],
    ["0", { computer: 1 }, /computer's turn/],
    ["", { computer: 2 }, /computer's turn/],
    ["6", { wallChance: 255 }, /^Hidden wall! Hunter's turn/, "Take aim"],
    ["0 2", { wallChance: 255 }, /^Hidden wall! Hunted's turn/, "End turn"],
    ["6", { wallChance: 255, computer: 1 }, /hidden wall ended your turn/],
    ["2", { computer: 1 }, /^You hit a wall/],
    ["0 02", { wallChance: 255 }, /^Hunted: run/],
    ["6 0", { wallChance: 255 }, /direction to shoot/],
    ["60 2", { stride: 7 }, /^Caught/],
    ["60 02", { stride: 7, bulletRange: 7 }, /^Shot/],
    ["68", { stride: 7 }, /into the hunter/],
    ["0 400 68", { stride: 7 }, /^Escaped/],
    ["000", { turns: 1 }, /No turns left/],
  ];
  for (const [keys, settings, hint, label] of moments) {
    const cue = cueAfter(keys, settings);
    assert.match(cue.hint!, hint);
    if (label) assert.equal(folder.game.pads[cue.pad!].buttons[0].label, label);
  }
});

Deno.test("only two players have sides, and an ending is a win or a loss only alone", () => {
  assert.deepEqual(["", "0", "00"].map((keys) => cueAfter(keys).side), [
    "Hunted",
    "Hunter",
    "Hunter",
  ]);
  assert.equal(cueAfter("", { computer: 1 }).side, undefined);
  const wonAfter = (keys: string, settings: object) => {
    const { over, won } = cueAfter(keys, settings);
    assert.ok(over);
    return won;
  };
  assert.equal(wonAfter("68", { stride: 7 }), undefined);
  assert.equal(wonAfter("68", { stride: 7, computer: 1 }), false);
});

Deno.test("the manual's table and its Try it links have the matches' own numbers", () => {
  const rows = Deno.readTextFileSync(`${folder.dir}/manual.md`).split("\n")
    .filter((row) => /^\| (Run|Hunt), /.test(row));
  assert.deepEqual(
    rows.map((row) => row.match(/\d+/g)!.map(Number)),
    SOLO_MATCHES.map((
      { settings: { turns, huntedMoves, hunterMoves, bullets, bulletRange, wallChance } },
    ) => [turns, huntedMoves, hunterMoves, bullets, bulletRange, Math.round(wallChance / 2.56)]),
  );
  const { run, hunt } = folder.file.situations;
  const even = SOLO_MATCHES.filter(({ level }) => level === "Even");
  assert.deepEqual([run.settings, hunt.settings], even.map(({ settings }) => settings));
});

Deno.test("the figure shows the players and the wall where its labels point", () => {
  const figure = folder.file.figures.screen;
  const { pixels } = playScene(folder, completeScene(folder.game, figure, "", "", 0)).picture;
  const pointers = figure.labels.filter(({ text }) => /^(The hunte|A wall)/.test(text));
  assert.deepEqual(pointers.map(({ x, y }) => pixels[64 * y + x]), [1, 1, 1]);
});
