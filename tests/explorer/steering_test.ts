import assert from "node:assert/strict";
import { meaningsIn } from "../../emu/explorer/instructions.ts";
import { steeringOf } from "../../emu/explorer/steering.ts";
import { type Direction, DIRECTIONS } from "../../emu/keys.ts";
import type { MachineId } from "../../emu/machine.ts";
import { MACHINES } from "../../emu/machines.ts";
import { keysOf } from "./support.ts";

/** Gives the keys for up, down, left and right, or "disputed". */
function arrows(
  machine: MachineId,
  keys: string,
  seen: Record<string, Direction> = {},
  text = "",
): string {
  const { spec } = MACHINES[machine];
  const { directions, disputed } = steeringOf({
    scenes: keys.split(" / ").map((scene) => scene.split(" ")),
    meanings: meaningsIn(text.split("\n"), spec),
    movements: new Map(Object.entries(seen).map(([key, way]) => [key, [way, way]])),
  }, spec);
  return disputed.length > 0
    ? "disputed"
    : DIRECTIONS.map((way) => directions[way] ?? "-").join(" ");
}

Deno.test("custom gives directions with no other evidence", () => {
  assert.equal(arrows("cpc", "Q A O P SPACE"), "Q A O P");
  assert.equal(arrows("sam", "W A S D"), "W S A D");
  assert.equal(arrows("cpc", "Q O P"), "- - O P");
  assert.equal(arrows("cpc", "UP LEFT RIGHT"), "UP DOWN LEFT RIGHT");
  assert.equal(arrows("vip", "2 4 5 6 8"), "2 8 4 6");
  assert.equal(arrows("chip8", "5 6 7 8 9"), "5 8 7 9");
});

Deno.test("keys that merely look like a custom get no arrows", () => {
  assert.equal(arrows("vip", "1 2 3 4 5 6 7 8 9"), "- - - -");
  assert.equal(arrows("vip", "1 2 7 A B C D F"), "- - - -");
  assert.equal(arrows("cpc", "A Z X", { A: "up", Z: "down" }), "A Z - -");
  assert.equal(arrows("vip", "4 5 6", { 5: "left", 6: "right" }), "- - 5 6");
});

Deno.test("the instructions outweigh a custom that the keys happen to hold", () => {
  assert.equal(arrows("cpc", "Q A E L Z X", {}, "z=left  e=up\nx=right  l=down"), "E L Z X");
});

Deno.test("evidence that disagrees gives no arrows", () => {
  assert.equal(arrows("vip", "2 4 6 8", { 2: "down", 8: "up" }), "disputed");
  assert.equal(arrows("vip", "2 4 6 8", {}, "2: down\n8: up"), "disputed");
  assert.equal(arrows("cpc", "Y U", { Y: "right", U: "left" }, "Y - left\nU - right"), "disputed");
});

Deno.test("the first player's keys are those that are read in games for one and for two", () => {
  assert.equal(arrows("cpc", "W A S D / W A S D UP DOWN LEFT RIGHT"), "W S A D");
});

Deno.test("scenery that scrolls does not turn the arrows round", async () => {
  const { directions, doubt } = await keysOf(
    "cpc",
    `10 CLS:x=20 / 20 x=x-(INKEY(34)=0 AND x<36)+(INKEY(27)=0 AND x>1)
30 FOR y=2 TO 24 STEP 11:LOCATE x,y:PRINT " # ";:LOCATE (x+15) MOD 36+1,y:PRINT " # ";:NEXT:GOTO 20`,
  );
  assert.deepEqual([directions, doubt], [{ left: "O", right: "P" }, undefined]);
});

/** A dark or a light figure goes left on key A and right on key C, or down on 2 and up on 8. */
const figure = (keys: string, register: string, ground = ""): string =>
  `${ground} LD V1, 30 / LD V2, 12 / LD F, V3 / top: DRW V1, V2, 5 / LD V0, K / DRW V1, V2, 5
SNE V0, 0x${keys[0]} / ADD ${register}, 253 / SNE V0, 0x${keys[1]} / ADD ${register}, 3
SNE V0, 4 / ADD V4, 1 / SNE V0, 6 / ADD V4, 2 / JP top
block: DB 255, 255, 255, 255, 255, 255, 255, 255`;

Deno.test("movement is seen the right way round for a dark figure on a light ground", async () => {
  const lit = `LD I, block / fill: DRW V5, V6, 8 / ADD V5, 8 / SE V5, 64 / JP fill
LD V5, 0 / ADD V6, 8 / SE V6, 32 / JP fill\n`;
  for (const ground of ["", lit]) {
    const { directions } = await keysOf("vip", figure("AC", "V1", ground));
    assert.deepEqual(directions, { left: "A", right: "C" });
  }
});

Deno.test("a game that swaps 2 and 8 gets plain keys and a doubt", async () => {
  const { directions, playing, doubt } = await keysOf("vip", figure("82", "V2"));
  assert.deepEqual([directions, playing.toSorted()], [{}, ["2", "4", "6", "8"]]);
  assert.match(doubt!, /not clear which ways/);
});

Deno.test("instructions that a layout and movement both contradict give no arrows", () => {
  const [keys, text] = ["1 2 3 / 2 4 6 8", "1 = right, 3 = left"];
  assert.equal(arrows("vip", keys, { 4: "left", 6: "right" }, text), "disputed");
  assert.equal(arrows("vip", keys, { 3: "left", 1: "right" }, text).slice(-3), "3 1");
});
