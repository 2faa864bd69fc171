import assert from "node:assert/strict";
import { controlOf } from "../../emu/explorer/control.ts";
import { grownPad } from "../../emu/explorer/growth.ts";
import type { FoundPad } from "../../emu/explorer/pad.ts";
import { keysOn } from "../../emu/keys.ts";
import { MACHINES } from "../../emu/machines.ts";

const buttons = (keys: string): FoundPad["buttons"] =>
  [...keys].map((key) => ({ key, label: key }));
const WALKING: FoundPad = { directions: { left: "O", right: "P" }, buttons: buttons("M") };

function after(pad: FoundPad, read: string): FoundPad | undefined {
  const scene = { controls: read.split(" ").map(controlOf), seesChords: true };
  return grownPad(pad, scene, MACHINES.cpc.spec, 4);
}

Deno.test("a pad gains a key of play as a button, and a key of another screen one tap away", () => {
  assert.deepEqual(after(WALKING, "O P M K")?.buttons, buttons("MK"));
  assert.deepEqual(after(WALKING, "Y N"), { ...WALKING, more: buttons("YN") });
});

Deno.test("a pair that completes the custom becomes directions", () => {
  const grown = after({ ...WALKING, buttons: buttons("Q") }, "Q A O P")!;
  assert.deepEqual([grown.directions, grown.buttons], [{
    up: "Q",
    down: "A",
    left: "O",
    right: "P",
  }, []]);
});

Deno.test("a full pad loses no key, and keeps a place for the way to the rest", () => {
  const grown = after({ buttons: buttons("BCEF") }, "G")!;
  assert.deepEqual([grown.buttons.length, keysOn(grown)], [3, [..."BCEFG"]]);
});

Deno.test("known keys, and a whole alphabet for a name, change nothing", () => {
  assert.equal(after(WALKING, "O P M"), undefined);
  assert.equal(after(WALKING, [..."ABCDEFGHIJKL"].join(" ")), undefined);
});
