import assert from "node:assert/strict";
import { explore } from "../../emu/explorer/explore.ts";
import type { FoundKeys } from "../../emu/explorer/keys.ts";
import { padFor } from "../../emu/explorer/pad.ts";
import { Walker } from "../../emu/explorer/walker.ts";
import { cpcMachineCode, keysOf, started } from "./support.ts";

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

Deno.test("machine code's keys are found though they act only far from the start", async () => {
  const found = await keysOf(
    "cpc",
    Deno.readTextFileSync(new URL("cpc-ladder.bas", import.meta.url)),
  );
  assert.deepEqual(padFor(found, 6), {
    directions: { up: "Q", down: "A", left: "O", right: "P" },
    diagonals: true,
    buttons: [{ key: "SPACE", label: "Space" }],
    grows: true,
  });
});

Deno.test("a key that is not even tested until two other things hold is found", async () => {
  const code = cpcMachineCode(` ld a,(keys+4) / bit 2,a / jr nz,still / inc de
still: ld a,(0x9100) / cp 7 / jr nz,done / ld a,(0x9101) / cp 9 / jr nz,done
 ld a,(keys+5) / bit 7,a / jr nz,done / inc de
done: nop`);
  const programs = [
    ["cpc", code, ["O", "SPACE"]],
    ["cpc", "10 IF INKEY(34)=0 THEN x=x+1 / 20 IF a=7 THEN IF b=9 THEN y=INKEY(47) / 30 GOTO 10", [
      "O",
      "SPACE",
    ]],
    ["vip", GUARDED_CHIP8, ["4", "B"]],
    ["chip8", GUARDED_CHIP8, ["4", "B"]],
  ] as const;
  for (const [machine, source, keys] of programs) {
    assert.deepEqual((await keysOf(machine, source)).playing.toSorted(), keys, source);
  }
});

const GUARDED_CHIP8 = `LD V0, 4 / LD V1, 11 / top: SKNP V0 / ADD V2, 1 / SE V3, 7 / JP top
SE V4, 9 / JP top / SKNP V1 / ADD V2, 2 / JP top`;

Deno.test("a part of the game that no walk reaches gives up the keys that it waits for", async () => {
  const steps = "ADD V2, 1 / ".repeat(12);
  const found = await keysOf(
    "vip",
    `top: LD V0, K / SNE V0, 7 / ADD V1, 1 / SNE V0, 9 / ADD V1, 2 / SE V3, 7 / JP top
${steps} cave: LD V0, K / SNE V0, 4 / ADD V1, 1 / JP cave`,
  );
  assert.ok(found.playing.includes("4"), `${found.playing}`);
});

Deno.test("the keys of a game-over screen are found, whatever comes before its question", async () => {
  const interludes = [
    "REM",
    'WHILE INKEY$<>"":WEND:FOR i=1 TO 900:NEXT',
    "FOR i=1 TO 9000:NEXT",
    'PRINT "PRESS A KEY":WHILE INKEY$="":WEND',
    'INPUT "YOUR NAME";n$',
  ];
  const steering = [
    "x=x+(INKEY(34)=0)-(INKEY(27)=0)",
    'k$=INKEY$:x=x+(k$="o")-(k$="p")',
  ];
  for (const [at, interlude] of interludes.entries()) {
    const { directions, playing, others } = await keysOf(
      "cpc",
      `10 ${steering[at % 2]}:IF hit=0 THEN 10
20 lives=lives-1:IF lives<>-9 THEN hit=0:GOTO 10
30 CLS:PRINT "GAME OVER":${interlude}
40 PRINT "AGAIN?"
50 k$=INKEY$:IF k$="y" THEN RUN ELSE IF k$="n" THEN END ELSE 50`,
    );
    assert.deepEqual(
      [directions, playing, others],
      [{ left: "O", right: "P" }, [], ["N", "Y"]],
      interlude,
    );
  }
});

Deno.test("keys that only change a comparison's result are found in SAM BASIC", async () => {
  const found = await keysOf("sam", '10 LET k$=INKEY$: LET n=(k$="f")+INSTR("gh",k$+""): GO TO 10');
  assert.deepEqual(found.playing, ["F", "G", "H"]);
});

Deno.test("a numbered menu is not play, however much it does, and a key that quits is not main", async () => {
  const found = await keysOf(
    "cpc",
    `10 CLS:PRINT "MENU"
20 IF INKEY(64)=0 THEN sound1=NOT sound1:FOR i=1 TO 2:a=i>1:b=i>2:c=i<1:NEXT
30 IF INKEY(65)=0 THEN colour=NOT colour:FOR i=1 TO 2:a=i>1:b=i>2:c=i<1:NEXT
40 IF INKEY(57)<0 THEN 20
50 CLS:x=9
60 x=x+(INKEY(34)=0 AND x>1)-(INKEY(27)=0 AND x<30):LOCATE x,9:PRINT " * "
70 IF INKEY(63)=0 THEN 10 ELSE 60`,
  );
  assert.deepEqual(
    [found.directions, found.playing, found.starting, found.others],
    [{ left: "O", right: "P" }, [], ["3"], ["1", "2", "X"]],
  );
});

Deno.test("a menu with a highlight that leads nowhere is not taken for play", async () => {
  const { doubt } = await keysOf(
    "cpc",
    `10 y=y+(INKEY(0)=0)-(INKEY(2)=0):LOCATE 1,1:PRINT y:IF INKEY(47)<0 THEN 10
20 CLS / 30 GOTO 30`,
  );
  assert.match(doubt!, /only its menus/);
});

Deno.test('where any other key means "no", the pad has one of them', async () => {
  const { playing } = await keysOf(
    "chip8",
    `top: LD V0, K / CLS / ADD V1, 1 / SNE V0, 5 / ADD V1, 2 / LD F, V1 / LD V2, 0
row: DRW V2, V3, 15 / DRW V2, V2, 15 / ADD V2, 8 / SE V2, 64 / JP row / JP top`,
  );
  assert.equal(playing.length, 2);
  assert.ok(playing.includes("5"));
});

Deno.test("keys of which none steers are trusted only if they are fire keys", async () => {
  assert.equal((await keysOf("cpc", "10 a=INKEY(47)=0:GOTO 10")).doubt, undefined);
  assert.equal((await keysOf("cpc", "10 a=INKEY(27)=0:GOTO 10")).doubt, "no key was seen to steer");
  const found = await keysOf("cpc", "10 a=INKEY(18)=0:b=INKEY(38)=0:c=INKEY(44)=0:GOTO 10");
  assert.deepEqual([found.doubt, found.needsKeyboard], ["no key was seen to steer", true]);
});

Deno.test("a menu whose select key is a letter gives way to the play behind it", async () => {
  const { directions, starting } = await keysOf(
    "cpc",
    `10 y=y+(INKEY(0)=0)-(INKEY(2)=0):a=(y>1)+(y>2)+(y>3)+(y>4)+(y>5)+(y>6)+(y>7)+(y>8)
20 IF INKEY(53)<0 THEN 10
30 x=x+(INKEY(34)=0)-(INKEY(27)=0)+(INKEY(47)=0)+(INKEY(38)=0):GOTO 30`,
  );
  assert.deepEqual([directions, starting], [{ left: "O", right: "P" }, ["F"]]);
});

Deno.test("screens that share one routine to read a key each give their own keys", async () => {
  const { starting, others, playing } = await keysOf(
    "cpc",
    `10 v$="bc":GOSUB 50:v$="gh":GOSUB 50:v$="tu":GOSUB 50:GOTO 10
50 k$=INKEY$:IF k$="" THEN 50 ELSE IF INSTR(v$,k$)=0 THEN 50 ELSE RETURN`,
  );
  assert.deepEqual([...starting, ...others, ...playing].sort(), [..."BCGHTU"]);
});
