/** Devices and tabs do things in any order, and after each step the rules of rules.ts must hold. */

import assert from "node:assert/strict";
import fc from "fast-check";
import { fuzzOptions } from "../support/fuzz.ts";
import { ACTIONS, World } from "./world.ts";

/**
 * Things that people do in a row, which chance alone would seldom string together. An action that
 * starts with ">" is done on the next device, and so are those after it.
 */
const HABITS = {
  merge: ["choose settings", ">choose settings", "import"],
  crash: ["play", "play", "kill"],
  replay: ["play", "send a replay", ">open a link", "take over", "finish"],
  turn: ["send a turn", ">open a link", "send a turn", ">open a link", "finish", "reload"],
  edition: ["publish a new edition", "update the site", "play", "send a challenge", ">open a link"],
  offline: ["play", "send a challenge", ">lose or regain the connection", "open a link", "play"]
    .concat("reload"),
};

/** A fault that takes five particular steps is found far sooner among a few actions than among all. */
const THEMES = {
  "anything at all": [[0, 1, 2], Object.keys({ ...ACTIONS, ...HABITS })],
  "two tabs and crashes": [
    [0],
    ["play on", "finish", "restart", "rewind", "reload", "flush", "crash", "choose settings"],
  ],
  "saves and imports": [
    [0, 1],
    ["import", "merge", "restart many times", "finish", "reload", "load", "save a slot", "remove"]
      .concat("edit the listing", "choose settings"),
  ],
  "replays and situations": [
    [0, 2],
    ["replay", "open a link", "take over", "try", "finish", "save a slot", "load", "reload"],
  ],
  "matches": [[0, 2], [
    "turn",
    "send a turn",
    "open a link",
    "reload",
    "restart",
    "rewind",
    "kill",
  ]],
  "editions": [[0, 2], [
    "edition",
    "offline",
    "update the site",
    "open a link",
    "finish",
    "reload",
  ]],
};

function stepsOf(devices, actions) {
  const choice = fc.record({
    at: fc.nat(devices.length - 1),
    tab: fc.constantFrom(0, 0, 1),
    name: fc.constantFrom("play", "play", ...actions),
    number: fc.nat(83),
  });
  const spelledOut = ({ at, tab, name, number }) =>
    (HABITS[name] ?? [name]).map((action) => {
      if (action.startsWith(">")) at++;
      return {
        device: devices[at % devices.length],
        tab,
        action: action.replace(">", ""),
        number: number + at,
      };
    });
  return fc.array(choice, { maxLength: 30, size: "max" }).map((all) => all.flatMap(spelledOut));
}

/** Rounds draw their seeds and ids from `crypto`, and a failure must be the same when run again. */
async function withSeededRandom(work) {
  let state = 1;
  crypto.getRandomValues = (numbers) => numbers.map(() => state = state * 48271 % 0x7fffffff);
  try {
    await work();
  } finally {
    delete crypto.getRandomValues;
  }
}

for (const [theme, [devices, actions]] of Object.entries(THEMES)) {
  Deno.test(`simulation of ${theme}: nothing is lost, bests are earned, links are faithful`, () =>
    fc.assert(
      fc.asyncProperty(
        stepsOf(devices, actions),
        async (steps) => {
          const world = new World();
          await withSeededRandom(async () => {
            for (const step of steps) await world.step(step);
          });
        },
      ),
      fuzzOptions(30),
    ));
}

Deno.test("a match that ends twice keeps the best that was earned before it was sent", async () => {
  const steps = [
    [0, "play", 0],
    [0, "send a turn", 0],
    [2, "open a link", 1],
    [2, "send a turn", 1],
    [0, "open a link", 2],
    [0, "finish", 2],
    [0, "reload", 2],
    [2, "rewind", 11],
    [0, "send a turn", 58],
    [2, "open a link", 59],
    [2, "send a turn", 59],
    [0, "open a link", 60],
    [0, "finish", 60],
    [0, "reload", 60],
  ];
  const world = new World();
  await withSeededRandom(async () => {
    for (const [device, action, number] of steps) {
      await world.step({ device, tab: 0, action, number });
    }
  });
  assert.equal(world.devices[0].promises.best, 1);
});

Deno.test("a game that is resumed while it updates its high score still shows the best", async () => {
  const world = new World();
  await withSeededRandom(async () => {
    for (const [action, number] of [["play", 1], ["rewind", 40], ["kill", 0]]) {
      await world.step({ device: 0, tab: 0, action, number });
    }
  });
  assert.equal(world.devices[0].tabs[0].run.read("best"), 2);
});
