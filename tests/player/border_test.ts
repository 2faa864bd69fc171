import assert from "node:assert/strict";
import { formats } from "../../emu/cpc/formats.ts";
import { start } from "../../emu/cpc/index.ts";
import { PICTURE_ONLY, runFrames } from "../../emu/headless.ts";
import { viewInUse } from "../../player/video/border.ts";

function sizeInUseBy(statements: string): [number, number] {
  const source = `10 FOR i=1 TO 960:PRINT "#";:NEXT\n20 ${statements}\n30 GOTO 20`;
  const machine = start({ media: { kind: "program", bytes: formats.compile(source) } });
  runFrames(machine, 400);
  machine.runFrame(PICTURE_ONLY);
  const { width, height } = viewInUse(machine.spec, machine.picture.pixels);
  return [width, height];
}

Deno.test("a border that is only coloured or striped is cropped", () => {
  assert.deepEqual(sizeInUseBy("BORDER 6"), [672, 216]);
  assert.deepEqual(sizeInUseBy("OUT &7F00,16:OUT &7F00,76:OUT &7F00,84"), [672, 216]);
});

Deno.test("the border is shown on the axis where a program draws in it", () => {
  assert.deepEqual(sizeInUseBy("OUT &BC00,2:OUT &BD00,49"), [768, 216]);
  assert.deepEqual(sizeInUseBy("OUT &BC00,7:OUT &BD00,33"), [672, 272]);
});
