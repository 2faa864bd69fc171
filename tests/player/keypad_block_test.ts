import assert from "node:assert/strict";
import { MACHINES } from "../../emu/machines.ts";
import { keyInBlock, typedAs } from "../../player/input/keypad_block.ts";
import { loadGame } from "../../site/folder/games.ts";
import { ownPath } from "../../site/root.ts";

const pressed = (machine: string, pads: object[], names: string): string =>
  [...names].map((name) =>
    keyInBlock(MACHINES[machine].spec, pads, `${/\d/.test(name) ? "Digit" : "Key"}${name}`) ?? "-"
  ).join("");

Deno.test("the left-hand block is the keypad, by position, on the machines that have one", () => {
  assert.equal(pressed("vip", [], "1234QWERASDFZXCV5B"), "123C456D789EA0BF--");
  assert.equal(pressed("chip8", [], "QWE"), "456");
  assert.equal(pressed("cpc", [], "1Q"), "--");
});

Deno.test("a key that a game's pad names keeps that meaning, unless its place is needed too", async () => {
  const { game } = await loadGame(ownPath("games", "most-dangerous-game"));
  assert.equal(pressed("vip", Object.values(game.pads), "24QESX"), "244680");
  assert.equal(pressed("vip", [{ buttons: [{ key: "4" }, { key: "C" }] }], "4Q"), "C4");
});

Deno.test("the number pad types digits on a keypad, whatever the pads say", () => {
  const digits = [..."0123456789"];
  const pads = [{ buttons: [{ key: "4" }, { key: "C" }] }];
  assert.deepEqual(digits.map((n) => keyInBlock(MACHINES.vip.spec, pads, `Numpad${n}`)), digits);
  assert.equal(keyInBlock(MACHINES.cpc.spec, [], "Numpad4"), undefined);
});

Deno.test("a keypad's legends name keys that press them", () => {
  const legends = (pads: object[]): string =>
    [..."123C456D789EA0BF"].map((key) => typedAs(MACHINES.vip.spec, pads, key) ?? "-").join("");
  assert.equal(legends([]), "1234QWERASDFZXCV");
  assert.equal(legends([{ buttons: [{ key: "4" }] }]), "123-4WERASDFZXCV");
});
