import assert from "node:assert/strict";
import { explore } from "../../emu/explorer/explore.ts";
import type { FoundKeys } from "../../emu/explorer/keys.ts";
import { padFor } from "../../emu/explorer/pad.ts";
import { Walker } from "../../emu/explorer/walker.ts";
import { keysOf, started } from "./support.ts";

Deno.test("keys are found behind a title and a menu, and named by what they move", async () => {
  const found = await keysOf(
    "cpc",
    `10 PRINT "TITLE":WHILE INKEY$="":WEND:CLS:PRINT "G TO GO, H FOR HELP"
20 k$=INKEY$:IF k$="h" THEN CLS:PRINT "HELP":CALL &BB06:RUN ELSE IF k$<>"g" THEN 20
30 CLS:x=20
40 LOCATE x,9:PRINT " * ":k$=INKEY$:x=x+(k$="v" AND x>1)-(k$="b" AND x<37)
50 IF k$=" " THEN n=n+1:LOCATE 1,1:PRINT n
60 GOTO 40`,
  );
  assert.deepEqual(found, {
    directions: { left: "V", right: "B" },
    diagonals: false,
    playing: ["SPACE"],
    starting: ["G"],
    others: ["H"],
    labels: { G: "Go", H: "Help" },
    doubt: undefined,
    needsKeyboard: false,
  });
});

Deno.test("machine code that scans the SAM's keys itself is found out", async () => {
  // LD A,&7F: IN A,(&FE): LD C,A: LD B,0: RET reads the row of SPACE, SYMBOL, M, N and B.
  const found = await keysOf(
    "sam",
    `10 CLEAR 32767: POKE 32768,62,127,219,254,79,6,0,201: LET y=9
20 LET k=USR 32768: IF (k BAND 4)=0 THEN LET y=y-(y>1)
30 IF (k BAND 8)=0 THEN LET y=y+(y<16)
40 PRINT AT y-1,5;" ";AT y,5;"#";AT y+1,5;" ": GO TO 20`,
  );
  assert.deepEqual(found.directions, { up: "M", down: "N" });
  assert.equal(found.doubt, undefined);
});

Deno.test("a CHIP-8 program that waits for a key and compares it gets all its keys", async () => {
  const found = await keysOf(
    "vip",
    `LD V1, 30 / LD V2, 12 / LD F, V3 / top: DRW V1, V2, 5 / LD V0, K / DRW V1, V2, 5
SNE V0, 4 / ADD V1, 255 / SNE V0, 6 / ADD V1, 1 / SNE V0, 2 / ADD V2, 255 / SNE V0, 8 / ADD V2, 1
SNE V0, 0 / ADD V3, 1 / LD F, V3 / JP top`,
  );
  assert.deepEqual(found.directions, { up: "2", down: "8", left: "4", right: "6" });
  assert.equal(found.playing[0], "0");
});

Deno.test("a key that is asked about counts, though it shows nothing yet", async () => {
  const found = await keysOf("cpc", "10 IF INKEY(38)=0 THEN bombs=bombs+1\n20 GOTO 10");
  assert.deepEqual(found.playing, ["M"]);
});

Deno.test("the explorer says when it is unsure", async () => {
  const typing = await keysOf("cpc", '10 INPUT "WHAT NOW";a$:PRINT "NO":GOTO 10');
  assert.match(typing.doubt!, /typing/);
  const menu = '10 IF INKEY$<>"1" THEN 10\n20 PAPER 1:CLS\n30 GOTO 30';
  assert.match((await keysOf("cpc", menu)).doubt!, /only its menus/);
  assert.match((await keysOf("vip", "top: JP top")).doubt!, /no one key/);
});

Deno.test("the explorer stops every few frames, so that a page stays live", async () => {
  const machine = await started("vip", "top: LD V0, K / LD F, V0 / CLS / DRW V1, V1, 5 / JP top");
  let frames = 0;
  const steps = explore(
    new Walker({
      ...machine,
      runFrame: (outputs) => (frames++, machine.runFrame(outputs)),
    }),
  );
  for (let step = 0; step < 500; step++, frames = 0) {
    assert.equal(steps.next().done, false);
    assert.ok(frames <= 8);
  }
});

Deno.test("every key is on the pad or one tap away, and a menu's keys do not crowd the pad", () => {
  const layoutOf = (playing: string, starting: string, others: string): string[] | undefined => {
    const found: FoundKeys = {
      directions: {},
      diagonals: false,
      playing: [...playing],
      starting: [...starting],
      others: [...others],
      labels: {},
      needsKeyboard: false,
    };
    const pad = padFor(found, 4);
    return pad && [pad.buttons, pad.more ?? []].map((keys) => keys.map(({ key }) => key).join(""));
  };
  assert.deepEqual(layoutOf("A", "S", "YN"), ["AS", "YN"]);
  assert.deepEqual(layoutOf("AB", "S", "Q"), ["ABS", "Q"]);
  assert.deepEqual(layoutOf("ABCD", "", ""), ["ABCD", ""]);
  assert.deepEqual(layoutOf("ABCD", "S", "Q"), ["ABC", "DSQ"]);
  assert.equal(layoutOf("", "", ""), undefined);
});

Deno.test("a program that takes keys straight from memory is heard all the same", async () => {
  // LD BC,(&5C08): LD B,0: XOR A: LD (&5C08),A: LD HL,&5C3B: RES 5,(HL): RET takes the last key.
  const found = await keysOf(
    "sam",
    `10 CLEAR 32767: POKE 32768,237,75,8,92,6,0,175,50,8,92,33,59,92,203,174,201
20 LET k=USR 32768: IF k=32 THEN LET n=RND(9): PRINT "FIRED";
30 IF k=107 THEN CLS: PRINT AT 9,9;"K"
40 GO TO 20`,
  );
  assert.deepEqual(found.playing.toSorted(), ["K", "SPACE"]);
});

Deno.test("keys that all walk into walls at the start are all kept", async () => {
  const found = await keysOf(
    "cpc",
    `10 k$=INKEY$:IF k$="" THEN 10
20 IF INSTR("hjk",k$) THEN CLS:PRINT "OUCH"
30 GOTO 10`,
  );
  assert.deepEqual(found.playing, ["H", "J", "K"]);
});
