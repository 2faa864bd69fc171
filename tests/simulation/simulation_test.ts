/** Devices and tabs do things in any order, and after each step the rules of rules.ts must hold. */

import fc from "fast-check";
import { fuzzOptions } from "../support/fuzz.ts";
import { ACTIONS, World } from "./world.ts";

const stepOf = (actions, devices) =>
  fc.record({
    device: fc.constantFrom(...devices),
    tab: fc.constantFrom(0, 0, 1),
    action: fc.constantFrom("play", "play", ...actions),
    number: fc.nat(83),
  });

/** A fault that takes five particular steps is found far sooner among a few actions than among all. */
const THEMES = {
  "anything at all": [Object.keys(ACTIONS), [0, 0, 1, 2]],
  "two tabs and crashes": [
    ["play on", "finish", "restart", "rewind", "reload", "flush", "kill", "choose settings"],
    [0],
  ],
  "saves and imports": [
    ["import", "restart many times", "finish", "reload", "load", "save a slot", "remove"]
      .concat("edit the listing", "choose settings"),
    [0, 1],
  ],
  "replays and situations": [
    ["send a replay", "open a link", "take over", "try", "finish", "save a slot", "load", "reload"],
    [0, 2],
  ],
  "matches": [["send a turn", "open a link", "finish", "reload", "restart", "rewind", "kill"], [
    0,
    2,
  ]],
  "editions": [
    ["publish a new edition", "update the site", "lose or regain the connection", "finish"]
      .concat("send a challenge", "send a replay", "open a link", "reload"),
    [0, 2],
  ],
};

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

for (const [theme, [actions, devices]] of Object.entries(THEMES)) {
  Deno.test(`simulation of ${theme}: nothing is lost, bests are earned, links are faithful`, () =>
    fc.assert(
      fc.asyncProperty(
        fc.array(stepOf(actions, devices), { maxLength: 40, size: "max" }),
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
