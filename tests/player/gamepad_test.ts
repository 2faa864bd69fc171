import assert from "node:assert/strict";
import { MACHINES } from "../../emu/machines.ts";
import { keyNames } from "../../emu/keys.ts";
import { ControlReader } from "../../player/input/gamepad_controls.ts";
import { gamepadKeys, keyFor } from "../../player/input/gamepad_keys.ts";

/** Reads each state in turn with one reader. A state lists its axes and its pressed buttons. */
function read(mapping, states, diagonals = false) {
  const reader = new ControlReader();
  return states.map(([axes, ...pressed]) => {
    const buttons = Array.from({ length: 17 }, (_, n) => ({ pressed: pressed.includes(n) }));
    return [...reader.read({ mapping, axes, buttons }, diagonals)].sort().join();
  });
}

Deno.test("the standard layout steers by D-pad and stick, with diagonals only if asked", () => {
  const states = [[[0.2, 0.3]], [[0, 0], 12, 15, 1], [[0.8, 0.6]], [[-0.9, 0.2]]];
  assert.deepEqual(read("standard", states), ["", "button 1,right,up", "right", "left"]);
  assert.deepEqual(read("standard", states.slice(2), true), ["down,right", "left"]);
});

Deno.test("another layout steers by axes 6 and 7, and its resting triggers press nothing", () => {
  const dPad = (x, y) => [[0, 0, -1, 0, 0, -1, x, y]];
  assert.deepEqual(
    read("", [dPad(0, 0), dPad(-1, 0), dPad(1, 1), dPad(0, -1), [dPad(0, 0)[0], 12]]),
    ["", "left", "down,right", "up", "button 12"],
  );
  assert.deepEqual(read("", [dPad(-1, -1), dPad(-1, -1)]), ["", ""], "these axes never centre");
});

Deno.test("a hat on axis 9 steers eight ways", () => {
  const hat = (step) => [[0, 0, 0, 0, 0, 0, 0, 0, 0, step * 2 / 7 - 1]];
  assert.deepEqual(
    read("", [8, 0, 1, 2, 3, 4, 5, 6, 7, 15].map(hat)).join(" "),
    " up right,up right down,right down down,left left left,up ",
  );
});

Deno.test("any other axis is a control that can be mapped", () => {
  const states = [[[0, 0, 0, 0]], [[0, 0, -1, 1]]];
  assert.deepEqual(read("standard", states), ["", "axis 2-,axis 3+"]);
});

function keys(machine, pad) {
  const controls = ["up", "down", "left", "right", "button 0", "button 1"];
  return gamepadKeys(MACHINES[machine].spec, pad).map((player) =>
    controls.map((control) => keyFor(player, control) ?? "-").join(" ")
  );
}

const padOf = ([up, down, left, right], buttons = []) => ({
  directions: { up, down, ...left && { left, right } },
  buttons: [...buttons].map((key) => ({ key, label: key })),
});
const CPC_STICK = ["JOY_UP", "JOY_DOWN", "JOY_LEFT", "JOY_RIGHT"];

Deno.test("with no pad, each gamepad is a joystick, with every fire button", () => {
  assert.deepEqual(keys("cpc"), [`${CPC_STICK.join(" ")} FIRE FIRE2`, "6 5 R T G F"]);
  assert.deepEqual(keys("sam"), ["9 8 6 7 0 -", "4 3 1 2 5 -"]);
  assert.deepEqual(keys("vip"), ["2 8 4 6 5 0", "2 8 4 6 5 0"]);
  assert.ok(keyNames(MACHINES.cpc.spec).includes("FIRE2"));
});

Deno.test("the second gamepad has a joystick that the pad does not use", () => {
  assert.deepEqual(keys("cpc", padOf(CPC_STICK, ["FIRE"])), keys("cpc"));
  assert.deepEqual(keys("sam", padOf("4312", "5")), keys("sam").toReversed());
  assert.deepEqual(keys("cpc", padOf("QAOP", "M")), ["Q A O P M -", keys("cpc")[0]]);
});

Deno.test("a pad's declared second player comes first", () => {
  const pad = { ...padOf("QAOP"), playerTwo: padOf("IKJL", "M") };
  for (const machine of ["cpc", "sam"]) assert.equal(keys(machine, pad)[1], "I K J L M -");
});

Deno.test("a keypad is split only if the pad has the same two rows at both sides", () => {
  const sides = ["1 4 - - 0 -", "C D - - 0 -"];
  assert.deepEqual(keys("vip", padOf("14", "CD0")), sides);
  assert.deepEqual(keys("chip8", { buttons: padOf("", "D0C41").buttons }), sides);
  for (const pad of [padOf("14", "C"), padOf("2846", "1CD"), padOf("14", "CD7")]) {
    const [first, second] = keys("vip", pad);
    assert.equal(second, first);
  }
});
