import assert from "node:assert/strict";
import { formats as cpc } from "../../emu/cpc/formats.ts";
import { NO_OUTPUTS, runFrames } from "../../emu/headless.ts";
import { pictureCondition } from "../../emu/values/picture.ts";
import { decodeReplay, encodeReplay, replayOf } from "../../player/links/replay.ts";
import { fingerprintOf } from "../../player/run/fingerprint.ts";
import { keyframeOf, returnTo } from "../../player/run/fast_forward.ts";
import { Run } from "../../player/run/run.ts";
import { loadGame } from "../../site/folder/games.ts";
import { snapshotOf } from "../cpc/snapshots.ts";
import { cpcDisc, samDisc } from "../files/samples.ts";
import { publish } from "../site/support.ts";
import { folderFor, press, started } from "./support.ts";

/** The title has 0 lives. Space starts, and then each Space costs a life and scores 10. */
const LIVES = `10 MEMORY &8FFF:hi=100:lives=0:POKE &9000,0:PRINT "TITLE"
20 IF INKEY$<>" " THEN 20
30 lives=3:POKE &9000,3:sc=0
40 CLS:PRINT lives;PEEK(&9000)
50 IF INKEY$<>" " THEN 50
60 lives=lives-1:POKE &9000,PEEK(&9000)-1:sc=sc+10:IF lives>0 THEN 40
70 CLS:MOVE 100,100:DRAW 200,150:DRAW 120,160:INK 1,24,6
80 IF INKEY$<>" " THEN 80 ELSE CLS:RUN`;

const MEDIA = {
  disc: ["game.dsk", cpcDisc({ "GAME.BAS": LIVES })],
  tape: ["game.cdt", cpc.toTape(cpc.compile(LIVES), "GAME")],
};
const FALLS = {
  memory: { lives: { variable: "lives" }, score: { variable: "sc" }, byte: { address: "0x9000" } },
  cues: [{ when: { lives: { fallsTo: 0 } }, over: "Game over" }],
  score: { current: "score" },
};
const setting = (place) => ({ ...place, label: "Lives", default: 3, min: 1, max: 9 });

/** The same moment, reached from a stored state and from a replay link. */
function copiesOf(run) {
  const resumed = new Run(run.cartridge, run.opening, run.past());
  returnTo(resumed, structuredClone(keyframeOf(run)));
  const { opening, journal, frames } = decodeReplay(encodeReplay(replayOf(run)));
  const replayed = new Run(run.cartridge, opening, journal);
  while (replayed.frame < frames) replayed.runFrame(NO_OUTPUTS);
  assert.equal(fingerprintOf(replayed), fingerprintOf(run));
  return [resumed, replayed];
}

Deno.test("a round ends when its lives fall to 0, and not while its title has none", async () => {
  const run = await started(LIVES, FALLS);
  runFrames(run, 60);
  assert.deepEqual([run.value("lives"), run.cue], [0, undefined]);
  press(run, 3);
  const lastLife = keyframeOf(run);
  for (const copy of copiesOf(run)) {
    press(copy);
    assert.ok(copy.isOver);
  }
  press(run);
  assert.deepEqual([run.isOver, run.score], [true, 30]);
  for (const copy of copiesOf(run)) assert.equal(copy.cue?.over, "Game over");
  returnTo(run, lastLife);
  assert.deepEqual([run.isOver, run.cue, run.score], [false, undefined, 20]);
});

Deno.test("a value that is put back at once has still fallen", async () => {
  const listing = "10 lives=1:CALL &BD19:CALL &BD19:lives=0:CALL &BD19:lives=3\n20 GOTO 20";
  const run = await started(listing, FALLS);
  const ends = Array.from({ length: 20 }, () => (run.runFrame(NO_OUTPUTS), run.isOver));
  assert.deepEqual([ends.includes(true), run.cue], [true, undefined]);
});

Deno.test("a cue follows a part of the picture, whether or not the host draws it", async () => {
  const shown = await started(LIVES);
  runFrames(shown, 60);
  const title = pictureCondition(shown.machine, { x: 60, y: 30, width: 120.5, height: 16 });
  press(shown, 4);
  const picture = pictureCondition(shown.machine, { x: 150, y: 140, width: 130, height: 60 });
  assert.throws(() => pictureCondition(shown.machine, { ...picture, x: 900 }), /none of the/);

  const run = await started(LIVES, {
    cues: [{ picture, over: "Crashed" }],
    answers: [{ picture: title, keys: ["SPACE"] }],
  });
  assert.deepEqual([run.missingQuestion, run.machine.peek(0x9000)], [undefined, 3]);
  press(run, 2);
  assert.equal(run.cue, undefined);
  press(run);
  for (let frame = 0; frame < 60; frame++) {
    run.runFrame(NO_OUTPUTS);
    assert.ok(run.isOver, "it holds while its ink flashes");
  }
  for (const copy of copiesOf(run)) assert.equal(copy.cue?.over, "Crashed");
  press(run);
  assert.equal(run.cue, undefined);
});

for (const [kind, program] of Object.entries(MEDIA)) {
  Deno.test(`settings and a kept value reach a program on a ${kind}`, async () => {
    const declared = {
      memory: { best: { variable: "hi" } },
      settings: { lives: setting({ variable: "lives" }), byte: setting({ address: "0x9000" }) },
      keep: ["best"],
    };
    for (const lives of [9, 4, 2]) {
      const settings = { lives, byte: lives };
      const run = await started(program, declared, { settings, kept: { best: 5000 } });
      runFrames(run, 100);
      assert.deepEqual(run.kept, { best: 5000 });
      const [resumed] = copiesOf(run);
      for (let left = lives; left >= 0; left--) {
        for (const each of [run, resumed]) {
          press(each);
          assert.deepEqual([each.value("lives"), each.value("byte")], [left, left]);
        }
      }
      assert.equal(copiesOf(run)[1].value("lives"), 0);
    }
  });
}

Deno.test("a setting reaches a SAM disc and a snapshot", async () => {
  const sam = await started(["game.mgt", samDisc("10 LET lives=3\n20 GO TO 20")], {
    machine: "sam",
    settings: { lives: setting({ variable: "lives" }) },
  }, { settings: { lives: 9 } });
  const snapshot = snapshotOf(" ld a,3\n ld (0x9000),a\nstay jr stay");
  const cpc = await started(["game.sna", snapshot], {
    settings: { lives: setting({ address: "0x9000" }) },
  }, { settings: { lives: 4 } });
  for (const run of [sam, cpc]) runFrames(run, 100);
  assert.deepEqual([sam.value("lives"), cpc.value("lives")], [9, 4]);
});

Deno.test("an edition from before settings reached discs plays as it did", async () => {
  const settings = { byte: setting({ address: "0x9000" }) };
  const { game, media, start } = await loadGame(folderFor(MEDIA.disc, { settings }));
  const byte = { address: 0x9000, bytes: 1, default: 3, min: 1, max: 9 };
  const old = { ...game, inspects: undefined, settings: { byte } };
  const run = new Run({ id: "old", game: old, media, start }, { settings: { byte: 9 }, kept: {} });
  runFrames(run, 100);
  press(run);
  assert.equal(run.value("byte"), 3);
});

Deno.test("the build warns of a setting that the program overwrites", async () => {
  const listing = "10 MEMORY &8FFF:POKE &9000,3\n20 PRINT 1:GOTO 20";
  const warningsFor = async (program, changes) => {
    const settings = { lives: { ...setting({ address: "0x9000" }), ...changes } };
    const { game } = await publish(folderFor(program, { settings }));
    return game.warnings.filter((warning) => warning.includes("settings.lives")).join();
  };
  const disc = ["game.dsk", cpcDisc({ "GAME.BAS": listing })];
  assert.match(await warningsFor(listing), /overwrites it with 3/);
  assert.match(await warningsFor(disc, { default: 5 }), /make 3 the default/);
  assert.equal(await warningsFor(disc), "");
});

Deno.test("what a loader leaves in memory is no score and no lost life", async () => {
  const fill = "CALL &9100";
  // The routine copies 256 bytes of the listing over the values.
  const listing = `10 MEMORY &8EFF:FOR i=0 TO 11:READ b:POKE &9100+i,b:NEXT:${fill}
20 GOSUB 90:POKE &9000,0:POKE &9001,0:POKE &9002,0:GOSUB 90:${fill}
30 GOSUB 90:POKE &9000,0:POKE &9001,0:POKE &9002,0:GOSUB 90:POKE &9000,10
40 GOTO 40:DATA &21,&70,1,&11,&C0,&8F,1,0,1,&ED,&B0,&C9
90 IF INKEY$<>" " THEN 90 ELSE FOR i=&8FE0 TO &8FFF:POKE i,0:POKE i+35,0:NEXT:RETURN`;
  const run = await started(["game.dsk", cpcDisc({ "GAME.BAS": listing })], {
    memory: { score: { address: "0x9000", bytes: 2 }, lives: { address: "0x9002" } },
    cues: [{ when: { lives: { fallsTo: 0 } }, over: "Game over" }],
    score: { current: "score" },
  });
  runFrames(run, 100);
  for (let load = 0; load < 2; load++) {
    assert.ok(run.value("score") > 255 && run.value("lives") > 1);
    assert.deepEqual([run, ...copiesOf(run)].map(({ score }) => score), [0, 0, 0]);
    press(run);
    assert.deepEqual([run.value("lives"), run.cue], [0, undefined]);
    press(run);
  }
  assert.equal(run.score, 10);
});

Deno.test("a score made of several addresses is not taken for a loader's work", async () => {
  const names = [..."abcdef"];
  const digits = names.map((name, at) => [name, { address: `0x900${at}` }]);
  const run = await started(["game.dsk", cpcDisc({ "GAME.BAS": "10 MEMORY &8EFF\n20 GOTO 20" })], {
    memory: { ...Object.fromEntries(digits), score: { value: names.join(" + ") } },
    score: { current: "score" },
  });
  runFrames(run, 100);
  press(run);
  for (const [, { address }] of digits) run.machine.poke(Number(address), 5);
  runFrames(run, 2);
  assert.equal(run.score, 30);
});

Deno.test("a score that stops making sense keeps its last sound reading", async () => {
  const run = await started("10 GOTO 10", {
    memory: { score: { address: "0x9000", format: "bcd" } },
    score: { current: "score" },
  });
  for (const byte of [0x25, 0xff]) {
    run.poke(0x9000, byte);
    runFrames(run, 2);
  }
  assert.deepEqual([run, ...copiesOf(run)].map(({ score }) => score), [25, 25, 25]);
});

Deno.test("a POKE and a held value are journalled, and mark the run from then on", async () => {
  const run = await started(LIVES, FALLS);
  runFrames(run, 60);
  press(run);
  const honest = keyframeOf(run);
  runFrames(run, 1);
  run.hold("lives", 5);
  run.poke(0x9000, 200);
  press(run, 6);
  for (const each of [run, ...copiesOf(run)]) {
    press(each);
    assert.deepEqual([each.value("lives"), each.value("byte"), each.isCheated], [5, 193, true]);
  }
  run.hold("lives", undefined);
  press(run);
  assert.deepEqual([run.value("lives"), run.isCheated], [4, true]);
  returnTo(run, honest);
  assert.deepEqual([run.isCheated, run.held.size], [false, 0]);
});

Deno.test("rewinding to before a value was held lets it go", async () => {
  const run = await started(LIVES, FALLS);
  runFrames(run, 60);
  press(run);
  const before = keyframeOf(run);
  runFrames(run, 1);
  run.hold("lives", 5);
  press(run);
  returnTo(run, before);
  press(run);
  assert.deepEqual([run.value("lives"), run.isCheated], [2, false]);
});

Deno.test("a newer kept value is journalled, and is no cheat", async () => {
  const run = await started(LIVES, { memory: { best: { variable: "hi" } }, keep: ["best"] });
  runFrames(run, 20);
  run.changeKept("best", 900);
  runFrames(run, 2);
  for (const each of [run, ...copiesOf(run)]) {
    assert.deepEqual([each.kept, each.isCheated], [{ best: 900 }, false]);
  }
});

Deno.test("a run in progress takes new declarations", async () => {
  const run = await started(MEDIA.disc);
  runFrames(run, 100);
  press(run, 2);
  const taught = { ...FALLS, score: { current: "byte" } };
  run.redeclare(await loadGame(folderFor(MEDIA.disc, taught)));
  assert.equal(run.score, 2);
  press(run, 2);
  assert.ok(run.isOver);
});
