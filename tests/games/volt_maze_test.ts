import assert from "node:assert/strict";
import { formats } from "../../emu/cpc/formats.ts";
import { start } from "../../emu/cpc/index.ts";
import { runFrames } from "../../emu/headless.ts";
import { completeScene } from "../../player/declarations/game_rules.ts";
import { playScene } from "../../site/folder/scene.ts";
import { assertStateRule } from "../support/state_rule.ts";
import { BLUE, Player } from "./volt_maze_player.ts";
import { folder, testRules } from "./volt_maze_rules.ts";

testRules();

Deno.test("the listing is ten lines that can be typed into a 464", () => {
  const listing = Deno.readTextFileSync(`${import.meta.dirname}/../../games/volt-maze/maze.bas`);
  const lines = listing.trimEnd().split("\n");
  assert.equal(lines.length, 10);
  for (const line of lines) assert.match(line, /^[ -~]{1,255}$/);
  assert.doesNotMatch(listing, /FRAME|COPYCHR|FILL|MASK|CLEAR INPUT|GRAPHICS|CURSOR|DEC\$/i);
});

Deno.test("the figure's labels point at what they name, while the walls are lit", () => {
  const figure = folder.file.figures.screen;
  const player = new Player(playScene(folder, completeScene(folder.game, figure, "", "", 0)));
  const { paper } = player.machine.spec.picture;
  const places = figure.labels.map(({ x, y }) => 40 * (y - paper.y >> 3) + (x - paper.x >> 4));
  assert.match(places.map((place) => player.screen[place]).join(""), /^[\xf8-\xfb]<\xe1 \xe4$/);
  assert.equal(player.colourAt(places[3]), BLUE);
});

Deno.test("the disc starts with nothing poked, and the game can be saved in mid-hunt", () => {
  const media = { kind: "disc", bytes: formats.toDisc!(folder.media.bytes, "MAZE") } as const;
  const player = new Player(start({ media }));
  player.waitFor("HI SCORE: 0");
  player.machine.poke(0x8010, 4);
  player.startGame();
  runFrames(player.machine, 33);
  assertStateRule(player.machine, start({ media }), 40);
});
