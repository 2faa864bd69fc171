import assert from "node:assert/strict";
import { runFrames, tap, typeText } from "../../../emu/headless.ts";
import type { Machine } from "../../../emu/machine.ts";
import { start } from "../../../emu/sam/built_in.ts";
import { enter, shown, startProgram } from "./support.ts";

const CURSOR = "\x80";

function press(machine: Machine, ...keys: string[]): void {
  for (const key of keys) tap(machine, key.split("+"));
  runFrames(machine, 25);
}

Deno.test("the prompt runs a direct line", () => {
  const machine = start({});
  runFrames(machine, 5);
  assert.deepEqual(shown(machine), ["Inlay SAM BASIC 512K"]);
  enter(machine, "for i=1 to 3: print i;: next i");
  assert.deepEqual(shown(machine), ["123", "0 OK, 0:3"]);
});

Deno.test("numbered lines are stored in order and listed", () => {
  const machine = start({});
  enter(machine, "20 goto 20", "10 cls", "15 zap", "15", "12 print 6*7");
  assert.deepEqual(shown(machine), ["   10 CLS", "   12>PRINT 6*7", "   20 GO TO 20", CURSOR]);
  enter(machine, "run");
  assert.deepEqual(shown(machine), ["42"]);
  press(machine, "ESCAPE");
  assert.deepEqual(shown(machine), ["42", "15 BREAK into program, 20:1"]);
  assert.equal(machine.stop, undefined);
});

Deno.test("a bad line stays, with a mark at the fault, and can be mended", () => {
  const machine = start({});
  enter(machine, "print 1+*2");
  assert.deepEqual(shown(machine), ["PRINT 1+?*2"]);
  press(machine, "SHIFT+DELETE", "RETURN");
  assert.deepEqual(shown(machine), ["3", "0 OK, 0:1"]);
});

Deno.test("the cursor keys choose a line, and EDIT fetches it", () => {
  const machine = startProgram("PRINT 1 ~ PRINT 2");
  press(machine, "RETURN", "DOWN");
  press(machine, "EDIT", "DOWN", "DELETE", "9", "LEFT", "8");
  assert.equal(shown(machine).at(-1), `20 PRINT 8${CURSOR}9`);
  press(machine, "RETURN");
  press(machine, "F4");
  assert.deepEqual(shown(machine), ["1", "89", "0 OK, 20:1"]);
});

Deno.test("a long line grows the lower screen", () => {
  const machine = start({});
  typeText(machine, "x".repeat(70), 6);
  runFrames(machine, 20);
  assert.deepEqual(shown(machine), ["x".repeat(32), "x".repeat(32), `xxxxxx${CURSOR}`]);
});

Deno.test("AUTO offers line numbers until one is entered alone", () => {
  const machine = start({});
  enter(machine, "auto 100,5", "zap", "pow", "");
  assert.deepEqual(shown(machine), ["  100 ZAP", "  105>POW", CURSOR]);
});

Deno.test("CAPS, KEY and DEF KEYCODE change what keys type", () => {
  const machine = startProgram('KEY 70,33: DEF KEYCODE 193,"print ""f1"":"');
  press(machine, "F1", "A", "CAPS", "B");
  assert.equal(shown(machine).at(-1), 'print "f1"!B\x81');
});

Deno.test("CONTINUE goes on after STOP, and repeats a statement that failed", () => {
  const machine = startProgram("STOP: PRINT n");
  enter(machine, "continue");
  assert.deepEqual(machine.stop, { kind: "error", message: "2 n not found", line: 10 });
  enter(machine, "let n=5", "continue");
  assert.deepEqual(shown(machine), ["5", "0 OK, 10:2"]);
  assert.equal(machine.stop, undefined);
});

Deno.test("NEW forgets the program but not the UDGs", () => {
  const machine = startProgram("POKE UDG CHR$ 144,7: NEW");
  enter(machine, "list: print peek udg chr$ 144");
  assert.deepEqual(shown(machine), ["7", "0 OK, 0:2"]);
});

Deno.test("INPUT takes expressions, quoted strings and whole lines", () => {
  const machine = startProgram('LET n=4: INPUT "n";(n);"? ";n,a$;LINE b$: PRINT n;a$;b$');
  runFrames(machine, 10);
  assert.deepEqual(shown(machine), [`n4? ${CURSOR}`]);
  enter(machine, "n*");
  assert.deepEqual(shown(machine), ["n4? n*?"]);
  enter(machine, "2", "to", 'a"b');
  assert.deepEqual(shown(machine), ['8toa"b', "0 OK, 10:3"]);
});

Deno.test("ESC breaks a direct line too", () => {
  const machine = start({});
  enter(machine, "do: loop");
  press(machine, "ESCAPE");
  assert.match(shown(machine)[0], /^15 BREAK into program, 0:/);
});

Deno.test("a direct line clears away the automatic listing", () => {
  const machine = start({});
  enter(machine, "10 stop", "print 3");
  assert.deepEqual(shown(machine), ["3", "0 OK, 0:1"]);
});

Deno.test("GET takes CAPS as a lock, not as a key", () => {
  const machine = startProgram("GET a$: PRINT a$");
  press(machine, "SHIFT", "CAPS", "A");
  assert.equal(shown(machine)[0], "A");
});

Deno.test("STOP ends an INPUT", () => {
  const machine = startProgram("INPUT n");
  enter(machine, "stop");
  assert.deepEqual(shown(machine), ["17 STOP in INPUT, 10:1"]);
});

Deno.test("scroll? comes once a screenful, and N breaks", () => {
  const machine = startProgram("FOR i=1 TO 99: PRINT i: NEXT i");
  runFrames(machine, 30);
  assert.deepEqual(shown(machine).slice(-2), ["19", "scroll?"]);
  tap(machine, ["Y"], 70);
  assert.deepEqual(shown(machine).slice(-2), ["38", "scroll?"]);
  press(machine, "N");
  assert.deepEqual(shown(machine).slice(-2), ["14 BREAK - CONTINUE to repeat", "10:2"]);
});

Deno.test("a held key repeats after 33 frames, then every 3", () => {
  const machine = startProgram("LET n=0: DO: GET k$: LET n=n+1: POKE 17000,n: LOOP");
  runFrames(machine, 260, [{ key: "P", down: 5, up: 255 }]);
  assert.equal(machine.peek(17000), 74);
});

Deno.test("INPUT refuses an answer in silence, and so misses none of the next keys", () => {
  const machine = startProgram("INPUT a: PRINT a: PAUSE");
  enter(machine, "1+\n22");
  assert.deepEqual(shown(machine), ["23"]);
});
