import assert from "node:assert/strict";
import { meaningsIn } from "../../emu/explorer/instructions.ts";
import type { MachineId } from "../../emu/machine.ts";
import { MACHINES } from "../../emu/machines.ts";
import { keysOf } from "./support.ts";

function read(text: string, machine: MachineId = "cpc"): string {
  return meaningsIn(text.split("\n"), MACHINES[machine].spec)
    .map(({ key, way, action }) => `${key}:${way?.toUpperCase() ?? action}`).join(" ");
}

Deno.test("instructions are read in the usual ways of writing them", () => {
  const expected = {
    "SPC = open door": "SPACE:open door",
    "z=left      p=up": "Z:LEFT P:UP",
    "N.....LEFT": "N:LEFT",
    "UP: Q  DOWN: A": "Q:UP A:DOWN",
    "| **O** | Move left |": "O:LEFT",
    "W Move up": "W:UP",
    "O, P - left, right": "O:LEFT P:RIGHT",
    "Use 4 and 6 to move left and right.": "4:LEFT 6:RIGHT",
    "Press <Enter> to jump and M to crouch": "RETURN:jump M:crouch",
    "K : izquierda": "K:LEFT",
    "F - fire left": "F:fire left",
  };
  for (const [text, meaning] of Object.entries(expected)) assert.equal(read(text), meaning, text);
});

Deno.test("prose and scores say nothing about keys", () => {
  for (
    const text of [
      "I left a key up there.",
      "Lives: 3",
      "E-mail me",
      "A game by Q Smith, 1985",
      "Z X C - up/down",
    ]
  ) {
    assert.equal(read(text), "", text);
  }
});

Deno.test("a text that was written for Octo names the keypad by a PC's keys", () => {
  assert.equal(read("W - up\nA - left\nE - jump", "chip8"), "5:UP 7:LEFT 6:jump");
  assert.equal(read("A - left\nE - jump", "chip8"), "A:LEFT E:jump");
});

Deno.test("a huge or strange text takes no longer than a plain one to give nothing", () => {
  assert.equal(
    read(`${"A ".repeat(100_000)}\n${"a, ".repeat(100_000)}\n${"up ".repeat(100_000)}`),
    "",
  );
});

Deno.test("buttons take their labels from the title screen and the readme, where those are clear", async () => {
  const source = `10 PRINT "SPC = open door":PRINT "PRESS SPACE TO START":WHILE INKEY(47)<0:WEND:CLS
20 a=INKEY(47)=0:b=INKEY(38)=0:c=INKEY(44)=0:d=INKEY(63)=0:GOTO 20`;
  const { labels, playing, others } = await keysOf(
    "cpc",
    source,
    "M - music\nH - hide\nH - hop\nX: throw the axe",
  );
  assert.deepEqual(labels, { SPACE: "Open door", M: "Music", X: "Throw axe" });
  assert.deepEqual([playing, others], [["SPACE", "H", "X"], ["M"]]);
});
