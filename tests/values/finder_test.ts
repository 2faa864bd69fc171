import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { explore } from "../../emu/explorer/explore.ts";
import { RandomKeys } from "../../emu/explorer/random_keys.ts";
import { WALK_SEED, Walker } from "../../emu/explorer/walker.ts";
import { finish, runFrames } from "../../emu/headless.ts";
import { loadCore, loadFormats, loadVariables } from "../../emu/load.ts";
import { findValues } from "../../emu/values/finder/find_values.ts";
import { declarationsOf } from "../../emu/values/finder/found.ts";
import { printedCounters, readListing } from "../../emu/values/finder/listing.ts";
import { numbersLabelled } from "../../emu/values/finder/words.ts";
import { loadGame } from "../../site/folder/games.ts";
import { startRun } from "../../site/folder/scene.ts";
import { cpcDisc } from "../files/samples.ts";
import { folderOf, inlayIn } from "../site/support.ts";
import { CATCHER, press } from "./support.ts";

/** Returns the fields of game.json that are found for some source, or for other media. */
async function found(id, program) {
  const { compile } = await loadFormats(id);
  const media = program.kind ? program : { kind: "program", bytes: compile(program) };
  const walker = new Walker((await loadCore(id))({ media, seed: WALK_SEED }));
  const { walk } = finish(explore(walker));
  return declarationsOf(finish(findValues(walker, walk, await loadVariables(id))));
}

const changed = (source, ...pairs) =>
  pairs.reduce(
    (text, [from, to]) => (assert.ok(text.includes(from), from), text.replace(from, to)),
    source,
  );

const LIVES_HINT = { when: { lives: { min: 1 } }, hint: "{lives} {lives:life|lives} left" };
const CATCHER_FIELDS = {
  memory: { score: { variable: "s" }, lives: { variable: "l" } },
  cues: [{ text: "GAME OVER", over: "Game over" }, LIVES_HINT],
  score: { current: "score" },
};

Deno.test("a BASIC game's score, lives and end are found, as a listing or on a disc", async () => {
  assert.deepEqual(await found("cpc", CATCHER), CATCHER_FIELDS);
  const bytes = cpcDisc({ "GAME.BAS": CATCHER });
  assert.deepEqual(await found("cpc", { kind: "disc", bytes }), CATCHER_FIELDS);
});

Deno.test("a SAM game's score is found with the nought that is printed after it", async () => {
  const { memory, cues } = await found(
    "sam",
    `10 LET s=0,men=3
20 PRINT AT 0,0;"Score ";s;"0";AT 0,20;"Men ";men
30 LET k$=INKEY$: IF k$="o" THEN LET s=s+1: PAUSE 5
40 IF k$="p" AND RND<.1 THEN LET men=men-1: PAUSE 9
50 IF men>0 THEN GO TO 20
60 PRINT "Oh dear"
70 GO TO 70`,
  );
  assert.deepEqual(memory, { score: { variable: "s", times: 10 }, lives: { variable: "men" } });
  assert.deepEqual(cues[0], { when: { lives: { fallsTo: 0 } }, over: "Game over" });
});

Deno.test("a score that is printed apart from its label is known by the screen", async () => {
  const apart = changed(
    CATCHER,
    ["l=3:", 'l=3:LOCATE 1,1:PRINT "SCORE":'],
    ['LOCATE 1,1:PRINT "SCORE";s;', "LOCATE 1,2+z:PRINT s:LOCATE 9,5:PRINT t:LOCATE 20,1:PRINT "],
  );
  assert.deepEqual((await found("cpc", apart)).memory.score, { variable: "s" });
  const unearned = changed(apart, ["THEN s=s+10", "AND t<0 THEN s=s+10"]);
  assert.deepEqual((await found("cpc", unearned)).memory.score, { variable: "s" });
});

Deno.test("an unlabelled sc is a score unless it counts one at a time", async () => {
  const short = CATCHER.replace('"SCORE";s', "s").replace(/\bs\b/g, "sc");
  assert.deepEqual((await found("cpc", short)).memory.score, { variable: "sc" });
  assert.equal(await found("cpc", changed(short, ["sc+10", "sc+1"])), undefined);
});

Deno.test("a BASIC score that is in doubt is not declared", async () => {
  const doubts = {
    "two players": ['"HI-SCORE";h', '"SCORE";t'],
    "a sum": ['"SCORE";s;', '"SCORE";s+t;'],
    "no label": ['"SCORE";s;', '"LEVEL";s;'],
    "another number on the screen": [
      "40 t=t+1",
      '40 t=t+1:LOCATE 1,9:PRINT "Score";7*t;" ";"Score";9*t',
    ],
  };
  for (const [name, change] of Object.entries(doubts)) {
    assert.equal(await found("cpc", changed(CATCHER, change)), undefined, name);
  }
});

Deno.test("words that also show before play, or between lives, do not end a round", async () => {
  const changes = [
    ["10 MODE 1:", '5 PRINT "GAME OVER":WHILE INKEY$<>" ":WEND\n10 MODE 1:'],
    ["THEN l=l-1", 'THEN l=l-1:LOCATE 1,9:PRINT "GAME OVER":FOR i=1 TO 500:NEXT:CLS'],
  ];
  for (const change of changes) {
    const { cues } = await found("cpc", changed(CATCHER, change));
    assert.deepEqual(cues.filter(({ text }) => text), []);
  }
});

Deno.test("a listing's labels are read in the usual ways of printing them", () => {
  const labelled = (line) =>
    printedCounters("score", readListing(`10 a=a+1:b%=5+b%\n20 ${line}`, true))
      .filter(({ isLabelled }) => isLabelled).map(({ variable, times }) => `${variable}*${times}`);
  const cases = {
    'PRINT#1,"S C O R E :"a': ["a*1"],
    'PRINT "Your score was";:PEN 2:PRINT USING "####";b%': ["b*1"],
    'PRINT "You got";a*10;"points"': ["a*10"],
    'PRINT USING "#### PUNKTE";a': ["a*1"],
    'm$="Score"+STR$(a)': ["a*1"],
    'PRINT "1UP";a': ["a*1"],
    'LOCATE 3,1:PRINT "SCORE:0":LOCATE 30,1:PRINT b%:LOCATE 9,1:PEN 2:PRINT a;': ["a*1"],
    'PRINT AT 0,0;"Men   Score": PRINT AT 1,0;a: PRINT AT 1,6;b%': ["b*1"],
    'PRINT "Score";a:b%=b%+a:PRINT b%': [],
    'PRINT "HI-SCORE";a': [],
    'PRINT "Time";a;"Points:";b%': ["b*1"],
    'REM PRINT "SCORE";a': [],
    'PRINT "Score";c': [],
  };
  for (const [line, expected] of Object.entries(cases)) {
    assert.deepEqual(labelled(line), expected, line);
  }
  assert.deepEqual(numbersLabelled("score", ["SCORE: 0120  HI SCORE 900"]), [120]);
  assert.deepEqual(numbersLabelled("score", ["LIVES   SCORE", "  3       45"]), [45]);
});

/** Key 4 fires a shot that lands later, and key 6 risks one of three lives. */
const SHOOTER = `  LD V5, 0
  LD VE, 3
  LD V9, 1
  CALL show
play:
  LD V0, 4
  SKNP V0
  CALL shoot
  LD V0, 6
  SKNP V0
  CALL risk
  SE VE, 0
  JP play
over:
  JP over
shoot:
  RND V0, 31
  CALL wait
  ADD V5, 1 ; gain
  JP show
risk:
  RND V0, 1
  SNE V0, 0
  ADD VE, 255
  LD V0, 9
wait:
  ADD V0, 40
  LD DT, V0
waiting:
  LD V0, DT
  SE V0, 0
  JP waiting
  RET
show:
  CLS
  LD V3, 0
  LD V4, 0
  LD V0, V5
  CALL number
  LD V3, 50
  LD V0, V9
number:
  LD I, digits
  LD B, V0
  LD V2, [I]
  LD F, V1
  DRW V3, V4, 5
  ADD V3, 5 ; gap
  LD F, V2
  DRW V3, V4, 5
  RET
digits:
  DB 0, 0, 0
kept:
  DB 0
`;

for (const id of ["vip", "chip8"]) {
  Deno.test(`${id}: the score is told from the level, and the last life ends the game`, async () => {
    assert.deepEqual(await found(id, SHOOTER), {
      memory: { score: { variable: "v5" }, countdown: { variable: "ve" } },
      cues: [{ when: { countdown: { fallsTo: 0 } }, over: "Game over" }],
      score: { current: "score" },
    });
  });
}

Deno.test("a CHIP-8 score is found in memory, in two bytes, in tens, and before it is earned", async () => {
  const load = "LD I, kept\n  LD V0, [I]";
  const inMemory = changed(
    SHOOTER,
    ["ADD V5, 1 ; gain", `${load}\n  ADD V0, 1\n  LD I, kept\n  LD [I], V0`],
    ["LD V0, V5", load],
  );
  const kept = (await loadFormats("vip")).compile(inMemory).length - 1 + 0x200;
  const { address, bytes } = (await found("vip", inMemory)).memory.score;
  assert.deepEqual([Number(address), bytes], [kept, 1]);

  const carried = changed(
    SHOOTER,
    ["LD V9, 1", "LD V9, 0"],
    ["; gain", "\n  SE V5, 100\n  JP show\n  LD V5, 0\n  ADD V9, 1"],
  );
  const { hundreds, rest, score } = (await found("vip", carried)).memory;
  assert.deepEqual([hundreds, rest], [{ variable: "v9" }, { variable: "v5" }]);
  assert.equal(score.value, "hundreds * 100 + rest");

  const nought = "CALL number\n  ADD V3, 5\n  LD V0, 0\n  LD F, V0\n  DRW V3, V4, 5";
  const inTens = changed(SHOOTER, ["CALL number", nought]);
  assert.deepEqual((await found("vip", inTens)).memory.score, { variable: "v5", times: 10 });

  const instant = changed(SHOOTER, ["  RND V0, 31\n  CALL wait\n", "  LD V0, K\n"]);
  assert.deepEqual((await found("vip", instant)).memory.score, { variable: "v5" });

  const hard = changed(SHOOTER, [
    "ADD V5, 1 ; gain",
    "SE V9, 1\n  ADD V5, 1\n  SNE V5, 254\n  LD V5, 255",
  ]);
  assert.deepEqual((await found("vip", hard)).memory, { score: { variable: "v5" } });
});

Deno.test("a CHIP-8 number that is not one player's score is not declared", async () => {
  const endless = ["ADD VE, 255", "ADD VE, 0"];
  const others = {
    "two players": [["LD V9, 1", "LD V9, 0"], ["ADD VE, 255", "ADD V9, 1"]],
    "two players in one byte": [["ADD V3, 5 ; gap", "ADD V3, 30"]],
    "a count of moves": [["  CALL wait\n  ADD V5", "  LD V0, K\n  ADD V5"], endless],
    "a puzzle's clock": [["  SKNP V0\n  CALL shoot", "  SKNP V0\n  CLS\n  CALL shoot"], [
      "RND V0, 31",
      "LD V0, 9",
    ], ["  SKNP V0\n  CALL risk\n", "  SKNP V0\n  CLS\n"]],
    "two players in one byte, in their own font": [
      ["LD F, V1", "LD I, play"],
      ["LD F, V2", "LD I, play"],
      ["ADD VE, 255", "ADD V5, 10"],
    ],
    "a number that is guessed bit by bit": [
      ["ADD V5, 1 ; gain", "ADD V5, V9\n  ADD V9, V9"],
      ["LD V0, V9", "LD V0, 1"],
      ["  SE VE, 0\n", "  SE V9, 128\n"],
    ],
    "a rival that starts ahead": [["ADD VE, 255", "ADD V9, 37"], ["LD V9, 1", "LD V9, 40"]],
    "two players who have yet to score": [
      ["LD V9, 1", "LD V9, 0"],
      [
        "ADD V5, 1 ; gain",
        "SE V5, 0\n  ADD V5, 1\n  SE V9, 0\n  ADD V9, 1\n  SE V9, 0\n  SUB V9, V5",
      ],
    ],
    "a level": [["LD V5, 0", "LD V5, 1"]],
  };
  for (const [name, changes] of Object.entries(others)) {
    assert.equal(await found("vip", changed(SHOOTER, ...changes)), undefined, name);
  }
});

Deno.test("inlay new declares what is found, and the game's round ends on its own score", async () => {
  const dir = folderOf({ "catcher.bas": CATCHER });
  const { code, stdout } = await inlayIn(dir, "new", "catcher.bas");
  assert.equal(code, 0);
  assert.match(stdout, /Needs attention\n.*catcher: its score is a guess/s);
  const game = join(dir, "games", "catcher");
  const { memory, cues, score } = JSON.parse(readFileSync(join(game, "game.json"), "utf8"));
  assert.deepEqual({ memory, cues, score }, CATCHER_FIELDS);
  const run = startRun(await loadGame(game));
  runFrames(run, 20);
  press(run, 2, "O");
  for (let left = 200; !run.isOver && left > 0; left--) press(run, 1, "P");
  assert.deepEqual([run.isOver, run.score], [true, 20]);
  assert.match(run.machine.screenText()[0], /^SCORE 20 /);
});

Deno.test("machine code that has overwritten BASIC's memory leaves a listing that can be read", async () => {
  const workspaces = { cpc: [0x40, 0xbf00], sam: [0x5a00, 0x8000] };
  for (const [id, [from, to]] of Object.entries(workspaces)) {
    const { listing } = await loadVariables(id);
    const media = { kind: "program", bytes: (await loadFormats(id)).compile("10 PRINT 1\n") };
    const machine = (await loadCore(id))({ media });
    const random = new RandomKeys();
    for (let round = 0; round < 40; round++) {
      for (let at = from; at < to; at++) machine.poke(at, random.below(256));
      const read = readListing(listing(machine), id === "cpc");
      assert.deepEqual(printedCounters("score", read).filter(({ isLabelled }) => isLabelled), []);
    }
  }
});
