import assert from "node:assert/strict";
import { runFrames, tap } from "../../../emu/headless.ts";
import type { Machine } from "../../../emu/machine.ts";
import { FileSystem } from "../../../emu/media/samdos.ts";
import { tokenise } from "../../../emu/sam/basic/tokenise.ts";
import { makeBootDisc } from "../../../emu/sam/boot_disc.ts";
import { parseDisc } from "../../../emu/sam/discs.ts";
import { start } from "../../../emu/sam/index.ts";
import { numbered, shown, startProgram } from "./support.ts";

function runFromDisc(rows: string): Machine {
  const bytes = makeBootDisc(tokenise(numbered(rows)), "test");
  const machine = start({ media: { kind: "disc", bytes } });
  runFrames(machine, 600);
  return machine;
}

const filesOn = (machine: Machine) => new FileSystem(parseDisc(machine.drive!.image()));

Deno.test("a program is saved with its variables, and starts at its LINE", () => {
  const machine = runFromDisc(
    'LET n=5,s$="kept": SAVE "p" LINE 20: LET n=0: DELETE 20 TO 20: LOAD "P" ~ PRINT n;s$',
  );
  assert.deepEqual(shown(machine), ["5kept", "0 OK, 20:1"]);
  assert.equal(filesOn(machine).read("p")?.run, 20);
});

Deno.test("MERGE adds lines and variables", () => {
  const machine = runFromDisc(
    'LET n=5,s$="a": SAVE "p": CLEAR: DELETE 20 TO 20: KEYIN "30 PRINT 3": MERGE "p" ~ PRINT n;s$',
  );
  assert.deepEqual(shown(machine), ["5a", "3", "0 OK, 30:1"]);
});

Deno.test("code loads where it was or where it is told, and can call itself", () => {
  const machine = runFromDisc(
    'POKE 17000,62,9,50,0,67,201: SAVE "c" CODE 17000,6,17000: VERIFY "c" CODE ~ ' +
      'MERGE "c" CODE 90000: PRINT PEEK 90001;PEEK 17152: LOAD "d1:c" CODE: PRINT PEEK 17152 ~ ' +
      'POKE 17001,0: VERIFY "c" CODE',
  );
  assert.deepEqual(shown(machine), ["90", "9", "93 Verify failed, 30:2"]);
});

Deno.test("arrays and strings load under another name", () => {
  const machine = runFromDisc(
    'DIM a(2,2): LET a(2,1)=1.5,s$="text": SAVE "a" DATA a(): SAVE "s" DATA s$ ~ ' +
      'LOAD "a" DATA other(): LOAD "s" DATA t$: PRINT other(2,1);t$: LOAD "a" DATA t$',
  );
  assert.deepEqual(shown(machine), ["1.5text", "94 Wrong file type, 20:4"]);
});

Deno.test("a screen brings back its mode and palette", () => {
  const machine = runFromDisc(
    'MODE 2: PALETTE 1,99: PRINT "picture": SAVE "s" SCREEN$: MODE 4: PALETTE: LOAD "s" SCREEN$ ~ ' +
      "PRINT AT 1,0;PEEK SVAR 64;PEEK 21977",
  );
  assert.deepEqual(shown(machine), ["picture", "199", "0 OK, 20:1"]);
});

Deno.test("DIR shows what COPY, RENAME and ERASE have left", () => {
  const machine = runFromDisc(
    'SAVE "f1" CODE 17000,9: COPY "f1" TO "f2": COPY "f1" TO "f3": RENAME "f2" TO "g" ~ ' +
      'ERASE "f*": DIR 1;"g*": ERASE "f1"',
  );
  const [entry, free, report] = shown(machine);
  assert.equal(entry, " 4 g             1 CODE");
  assert.match(free, /^\d+K free$/);
  assert.equal(report, "107 File not found, 20:3");
});

Deno.test("SAVE asks before it replaces a file, unless it is SAVE OVER", () => {
  for (const [answer, length] of [["N", 2], ["Y", 3]] as const) {
    const machine = runFromDisc(
      'SAVE "f" CODE 17000,1: SAVE OVER "f" CODE 17000,2: SAVE "f" CODE 17000,3',
    );
    assert.deepEqual(shown(machine), ['Replace "f"? (y/n)']);
    tap(machine, [answer], 30);
    assert.deepEqual(shown(machine), ["0 OK, 10:3"]);
    assert.equal(filesOn(machine).read("f")?.body.length, length);
  }
});

Deno.test("WRITE AT and READ AT move a sector", () => {
  const machine = runFromDisc(
    'POKE 40000,"sector": WRITE AT 1,130,3,40000: READ AT 1,130,3,50000 ~ ' +
      "PRINT MEM$(50000 TO 50005): READ AT 1,0,11,50000",
  );
  assert.deepEqual(shown(machine), ["sector", "85 Sector not found, 20:2"]);
});

Deno.test("with no disc, LOAD says so", () => {
  const machine = startProgram('LOAD "x"');
  runFrames(machine, 10);
  assert.equal(machine.stop?.message, "55 Missing disk");
});
