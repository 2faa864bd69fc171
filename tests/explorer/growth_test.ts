import assert from "node:assert/strict";
import { controlOf } from "../../emu/explorer/control.ts";
import { grownPad } from "../../emu/explorer/growth.ts";
import type { FoundPad } from "../../emu/explorer/pad.ts";
import { keysOn } from "../../emu/keys.ts";
import { SceneWatcher } from "../../emu/explorer/scene_watcher.ts";
import { specificKeysOf } from "../../emu/explorer/walk.ts";
import { Walker } from "../../emu/explorer/walker.ts";
import { finish, runFrames } from "../../emu/headless.ts";
import { MACHINES } from "../../emu/machines.ts";
import { started } from "./support.ts";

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

Deno.test("a game-over screen is studied at the first look, and unchanged play seldom", async () => {
  const source = `10 k$=INKEY$:x=x+(k$="o")-(k$="p"):IF PEEK(&9000)=0 THEN 10
20 IF INKEY$="y" THEN RUN ELSE 20`;
  const game = await started("cpc", source);
  const watcher = new SceneWatcher(new Walker(await started("cpc", source)));
  const look = (): string | undefined => {
    runFrames(game, 50);
    watcher.walker.machine.restore(game.save());
    const scene = finish(watcher.look([]));
    return scene && specificKeysOf(scene).sort().join();
  };
  assert.deepEqual([look(), look(), look(), look()], ["O,P", undefined, undefined, undefined]);
  game.poke(0x9000, 1);
  assert.deepEqual([look(), look()], ["Y", undefined]);
  const later = Array.from({ length: 60 }, look).filter(Boolean);
  assert.ok(later.length > 0 && later.length < 10, `${later}`);
});
