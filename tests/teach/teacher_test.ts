import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { PICTURE_ONLY, runFrames, tap } from "../../emu/headless.ts";
import { loadVariables } from "../../emu/load.ts";
import { pictureCondition } from "../../emu/values/picture.ts";
import { fingerprintOf } from "../../player/run/fingerprint.ts";
import { inSlices, keyframeOf, returnTo } from "../../player/run/fast_forward.ts";
import { gameFolderZip } from "../../player/teach/game_folder_zip.ts";
import * as lessons from "../../player/teach/lessons.ts";
import { stripNear } from "../../player/teach/marking.ts";
import { offerOf, offersAt } from "../../player/teach/offers.ts";
import { parsePokes } from "../../player/teach/poke.ts";
import { answersUpTo, playingStill, situationUpTo, stillUpTo } from "../../player/teach/scenes.ts";
import { recordsOf } from "../../player/teach/signs.ts";
import { Teacher } from "../../player/teach/teacher.ts";
import { readTexts } from "../../site/dev/game_texts.ts";
import { loadGame } from "../../site/folder/games.ts";
import { cartridgeOf, playScene, startRun } from "../../site/folder/scene.ts";
import { folderOf, publish } from "../site/support.ts";
import { COPIER, DODGER, MINER, RETURNER, WIDE_SCORER } from "./programs.ts";

/** A teacher whose notebook is a folder, as under `dev`, but with no server and no page. */
async function teacherOf(machine, program, source) {
  const dir = folderOf({
    "game.json": { title: "Pupil", machine, program },
    [program]: source,
    "manual.md": "## Rules\n\nDig.\n",
  });
  let folder = await loadGame(dir);
  let seed = 1;
  let run = startRun(folder, { seed });
  const notebook = {
    read: () => Promise.resolve(readTexts(dir)),
    async write(_, { gameJson, manual }) {
      writeFileSync(join(dir, "game.json"), gameJson);
      writeFileSync(join(dir, "manual.md"), manual);
      run.redeclare(folder = await loadGame(dir));
    },
  };
  const pupil = {
    run: () => run,
    restart: () => Promise.resolve(run = startRun(folder, { seed: ++seed })),
  };
  const press = (...keys) => {
    for (const key of keys) {
      tap(run, [key], 6);
      runFrames(run, 60);
    }
  };
  runFrames(run, 100);
  return { teacher: new Teacher(pupil, notebook, await loadVariables(machine)), press, dir };
}

const miner = () => teacherOf("cpc", "miner.bas", MINER);

Deno.test("two numbers find a BCD score, even when one is read from an earlier moment", async () => {
  const { teacher, press } = await miner();
  press("N", "P");
  const earlier = teacher.run.frame;
  press("P", "P", "P", "P");
  const search = teacher.searches.score;
  assert.ok(await search.addNumber(teacher.past, teacher.now(), "0125"));
  assert.equal(search.doubt, "too few sightings");
  assert.ok(!await search.addNumber(teacher.past, teacher.now(), "7777"), "a slip is left out");
  assert.ok(await search.addNumber(teacher.past, await teacher.momentAt(earlier), "0025"));
  assert.equal(search.doubt, undefined);
  await teacher.teach(lessons.scoreLesson(search.candidates[0]));
  press("P", "P", "P");
  assert.equal(teacher.run.score, 200);
});

Deno.test("the score and the lives rank above their copies, in the form that carries", async () => {
  const { teacher, teacher: { past, run, searches }, press } = await teacherOf(
    "cpc",
    "c.bas",
    COPIER,
  );
  for (const score of ["0010", "0020"]) {
    press("P");
    await searches.score.addNumber(past, teacher.now(), score);
    press("O");
    await searches.lives.addLoss(past, run.frame);
  }
  assert.deepEqual(searches.lives.candidates[0], { address: 0x9110, bytes: 1 });
  assert.equal(searches.score.candidates[0].address, 0x9103);
  assert.equal(searches.score.doubt, undefined, "a carry has been tried, so the form is known");
  await teacher.teach(lessons.scoreLesson(searches.score.candidates[0]));
  press(..."PPPPPPPPP");
  assert.equal(run.score, 110);
  await past.catchUp();
  assert.ok(past.isWhole, "the trials changed neither the round nor its past");
});

Deno.test("bytes that the game never carries into are left out of the score", async () => {
  const program = `10 MEMORY &8FFF
20 IF INKEY$<>"" THEN POKE &9000,(PEEK(&9000)+17) AND 255
30 GOTO 20`;
  const { teacher, teacher: { past, searches: { score } }, press } = await teacherOf(
    "cpc",
    "b.bas",
    program,
  );
  for (const typed of ["17", "34"]) {
    press("P");
    await score.addNumber(past, teacher.now(), typed);
  }
  assert.deepEqual(score.candidates[0], { address: 0x9000, bytes: 1 });
});

Deno.test("tens that are kept lowest digit first are not taken for two digits", async () => {
  const program = `10 MEMORY &8FFE:POKE &8FFF,255
20 IF INKEY$="" THEN 20 ELSE a=&9000
30 POKE a,(PEEK(a)+1) MOD 10:IF PEEK(a)=0 THEN a=a+1:GOTO 30 ELSE 20`;
  const { teacher, press } = await teacherOf("cpc", "tens.bas", program);
  for (const typed of ["00010", "00020"]) {
    press("P");
    await teacher.searches.score.addNumber(teacher.past, teacher.now(), typed);
  }
  await teacher.teach(lessons.scoreLesson(teacher.searches.score.candidates[0]));
  press(..."PPPPPPPPPP");
  assert.equal(teacher.run.score, 120);
});

Deno.test("a CHIP-8 score of five digits is found in 16 bits, long after it changed", async () => {
  const { teacher, press } = await teacherOf("chip8", "wide.asm", WIDE_SCORER);
  for (const typed of ["00070", "00140"]) {
    press("5");
    runFrames(teacher.run, 2000);
    await teacher.searches.score.addNumber(teacher.past, teacher.now(), typed);
  }
  await teacher.teach(lessons.scoreLesson(teacher.searches.score.candidates[0]));
  press(..."555555");
  assert.equal(teacher.run.score, 560);
});

Deno.test("a loss that is reported at the wrong time does not hide the lives", async () => {
  const { teacher: { run, past, searches: { lives } }, press } = await miner();
  press("N", "P");
  await lives.addLoss(past, run.frame);
  runFrames(run, 1200);
  for (const doubt of ["too few sightings", undefined]) {
    press("O");
    await lives.addLoss(past, run.frame);
    assert.deepEqual([lives.candidates[0], lives.doubt], [{ address: 0x9100, bytes: 1 }, doubt]);
    runFrames(run, 1200);
  }
});

Deno.test("a number that had just changed when it was typed still finds the score", async () => {
  for (const typed of [["0025", "0100"], ["0050", "0075"]]) {
    const { teacher, teacher: { past, searches: { score } }, press } = await miner();
    press("N");
    for (const number of typed) {
      press("P", "P");
      assert.ok(await score.addNumber(past, teacher.now(), number), number);
    }
    assert.deepEqual(score.candidates[0], {
      address: 0x9000,
      bytes: 2,
      format: "bcd",
      order: "low-first",
    });
  }
});

Deno.test("lost lives are found, counted in a hint, and can end the round", async () => {
  const { teacher, press } = await miner();
  press("N", "P");
  for (let lost = 0; lost < 2; lost++) {
    press("O");
    assert.ok(await teacher.searches.lives.addLoss(teacher.past, teacher.run.frame));
  }
  assert.deepEqual(teacher.searches.lives.candidates[0], { address: 0x9100, bytes: 1 });
  await teacher.teach(lessons.livesLesson(teacher.searches.lives.candidates[0]));
  assert.equal(teacher.run.cue.hint, "{lives} {lives:life|lives} left");
  const last = { when: { lives: 1 } };
  await teacher.teach(lessons.cueLesson(last, { hint: "Careful" }));
  await teacher.teach(lessons.cueLesson(last, { section: "rules" }));
  assert.deepEqual(teacher.run.cue, { ...last, hint: "Careful", section: "rules" });

  press("O");
  runFrames(teacher.run, 1000);
  const offers = await offersAt(teacher.past, teacher.now(), true);
  assert.deepEqual(offers.map(({ label }) => label), ["“GAME OVER”", "The lives run out"]);
  await teacher.teach(lessons.cueLesson(offers[1].sign, { over: "Game over" }));
  await teacher.session.restart();
  runFrames(teacher.run, 100);
  press("N", "O", "O");
  assert.ok(!teacher.run.isOver);
  press("O");
  assert.ok(teacher.run.isOver);
  await teacher.teach(lessons.cueLesson({}, { hint: "Dig" }));
  assert.equal(teacher.run.cue.over, "Game over", "another lesson does not undo the end");
});

Deno.test("a part of the picture ends a round, and one that was there all along is doubted", async () => {
  const { teacher, press } = await teacherOf("vip", "dodger.asm", DODGER);
  press("5", "5", "4");
  const moment = teacher.now();
  const { width, height } = moment.spec.picture;
  const [cross, corner] = [0.3, 0].map((share) => ({
    picture: pictureCondition(moment, {
      x: share * width,
      y: share * height,
      width: width * 0.3,
      height: height * 0.3,
    }),
  }));
  const records = await recordsOf(teacher.past, [cross, corner], moment.frame);
  assert.deepEqual(records.map((record) => offerOf(record, moment, true).isReliable), [
    true,
    false,
  ]);
  await teacher.teach(lessons.cueLesson(cross, { over: "Game over" }));
  runFrames(teacher.run, 10);
  assert.ok(teacher.run.isOver);
});

Deno.test("a title that comes back ends the round, which goes back to end there", async () => {
  const { teacher, teacher: { run, past }, press } = await teacherOf("cpc", "back.bas", RETURNER);
  await teacher.teach(lessons.scoreLesson({ variable: "s" }));
  await teacher.teach(lessons.livesLesson({ variable: "spare" }));
  press("N", "P", "O", "O", "N", "P", "O", "P", "O");
  const offers = await offersAt(past, teacher.now(), true);
  assert.deepEqual(offers.map(({ sign }) => sign), [
    { text: "PRESS A KEY TO PLAY", when: { lives: 0 } },
  ], "the lives fell to 0 a whole life before the end");
  press("N", "P");
  assert.equal(run.score, 5);
  await teacher.teach(lessons.cueLesson(offers[0].sign, { over: "Game over" }));
  await teacher.playAgainInto(offers[0].since);
  assert.ok(!run.isOver);
  runFrames(run, 40);
  assert.deepEqual([run.isOver, run.score], [true, 10]);
});

Deno.test("the last screen of an earlier game does not count against marking it", async () => {
  const program = `10 s=0:FOR t=1 TO 300:NEXT:CLS
20 k$=UPPER$(INKEY$):IF k$="P" THEN s=s+5:PRINT "WELL DONE":FOR t=1 TO 300:NEXT:CLS
30 IF k$<>"O" THEN 20
40 PRINT "GAME OVER":WHILE INKEY$="":WEND:GOTO 10`;
  const { teacher, teacher: { past, run }, press } = await teacherOf("cpc", "twice.bas", program);
  await teacher.teach(lessons.scoreLesson({ variable: "s" }));
  press("P", "P", "O", "N", "P", "N", "N", "O");
  const [over, during] = await recordsOf(
    past,
    [{ text: "GAME OVER" }, { text: "WELL DONE" }],
    run.frame,
  );
  assert.equal(over.earlier, undefined);
  assert.ok(during.earlier > 0);
  assert.deepEqual((await offersAt(past, teacher.now(), true))[0].sign, { text: "GAME OVER" });
});

Deno.test("an end is not marked by words that come after the score is cleared, or by praise", async () => {
  const program = `10 CLS:s=0
20 k$=UPPER$(INKEY$):IF k$="P" THEN s=s+5
30 IF k$<>"O" THEN 20
40 PRINT "You scored";s:PRINT "TOP SCORE":FOR t=1 TO 60:NEXT:s=0
50 PRINT "Press R to play again":WHILE 1:WEND`;
  const { teacher, teacher: { past, run }, press } = await teacherOf("cpc", "wiped.bas", program);
  await teacher.teach(lessons.scoreLesson({ variable: "s" }));
  press("P", "P", "O");
  const offers = await offersAt(past, teacher.now(), true);
  assert.deepEqual(offers.map(({ sign }) => sign), [{ text: "You scored" }]);
  await teacher.teach(lessons.cueLesson(offers[0].sign, { over: "Game over" }));
  await teacher.playAgainInto(offers[0].since);
  for (let left = 60; !run.isOver && left > 0; left--) runFrames(run, 1);
  assert.deepEqual([run.isOver, run.score], [true, 10]);
});

Deno.test("lives at 0 are no end while the picture still moves", async () => {
  const program = `10 MODE 1:spare=1:WHILE INKEY$="":WEND:spare=0
20 FOR c=0 TO 26:BORDER c:FOR t=1 TO 50:NEXT:NEXT:GOTO 20`;
  const { teacher, press } = await teacherOf("cpc", "spare.bas", program);
  await teacher.teach(lessons.livesLesson({ variable: "spare" }));
  press("O");
  runFrames(teacher.run, 1500);
  // The screen's memory last changed when the lives fell, as it would in a game with two screens.
  assert.deepEqual(await offersAt(teacher.past, teacher.now(), true), []);
});

Deno.test("a look back that is abandoned makes way for the next", async () => {
  const { teacher, press } = await miner();
  press("N", "P");
  const search = new AbortController();
  let looks = 0;
  const span = { from: 0, to: teacher.run.frame, every: 1, signal: search.signal };
  await assert.rejects(teacher.past.visit(span, () => ++looks === 3 && search.abort()), /abort/i);
  assert.equal(looks, 3);
  assert.match((await teacher.momentAt(teacher.run.frame)).rows[2], /0025/);
});

Deno.test("a “Try it” joins its section whatever the manual's line ends are", () => {
  for (const end of ["\n", "\r\n", "\r"]) {
    const manual = ["## Try it", "## End", ""].join(end);
    const taught = lessons.situationLesson("Go", { frames: 1 })({ gameJson: "{}", manual });
    assert.equal(taught.manual, ["## Try it", "", "[Go](#try=go)", "", "## End", ""].join(end));
  }
});

Deno.test("a life that is taken after the user has said so is still found", async () => {
  const { teacher: { run, past, searches: { lives } }, press } = await miner();
  const isFound = () => lives.candidates.some(({ address }) => address === 0x9100);
  press("N", "P");
  assert.ok(await lives.addLoss(past, run.frame));
  assert.ok(!isFound());
  press("O", "N");
  await lives.followLoss();
  assert.ok(isFound());
});

Deno.test("a tap near some words marks the words", async () => {
  const { teacher, press } = await miner();
  press("N", "O", "O", "O");
  const moment = teacher.now();
  const { paper } = moment.spec.picture;
  const [x, top] = [paper.x + paper.width / 2, paper.y + 12 * 8];
  const strip = await stripNear(teacher.past, moment, { x, y: top - 5 });
  assert.ok(strip.y >= top - 1 && strip.y + strip.height <= top + 8, `${strip.y}`);
  assert.equal(await stripNear(teacher.past, moment, { x, y: top + 50 }), undefined);
});

Deno.test("the past follows a rewind, and says when the journal no longer explains it", async () => {
  const { teacher, teacher: { run, past }, press } = await miner();
  press("N");
  const fork = keyframeOf(run);
  press("P", "P", "P", "P", "P");
  await past.catchUp();
  returnTo(run, fork);
  run.forgetFuture();
  press("O", "P", "O", "P", "P", "P");
  assert.match((await teacher.momentAt(fork.frame + 130)).rows[2], /0025 \*\* /);
  assert.ok(past.isWhole);
  run.machine.poke(0x9001, 0x50);
  press("P");
  await assert.rejects(situationUpTo(past, run.frame), /does not play the same/);
  assert.match((await teacher.momentAt(0)).rows[2], /5025/);
});

Deno.test("a “Try it”, a figure and the poster play to the moment that was chosen", async () => {
  const { teacher, teacher: { run, past }, press, dir } = await miner();
  const untaught = readTexts(dir);
  press("N", "P", "O");
  const [frame, wanted] = [run.frame, fingerprintOf(run)];
  press("P");
  const labels = [{ x: 40, y: 50, text: "<b>Gold</b>" }];
  for (const title of ["[Deep] <i>down", "¡Otra!", "¡Otra!"]) {
    await teacher.teach(lessons.situationLesson(title, await situationUpTo(past, frame)));
  }
  await teacher.teach(lessons.figureLesson(await stillUpTo(past, frame), labels));
  await teacher.teach(lessons.posterLesson(await stillUpTo(past, frame)));
  await teacher.teach(lessons.passageLesson("# Traps", "[[X]] {a} *b*"));

  const { game: folder, html } = await publish(dir);
  const { situations } = folder.game;
  assert.deepEqual(Object.keys(situations), ["deep-i-down", "otra", "otra2"]);
  assert.equal(fingerprintOf({ machine: playScene(folder, situations.otra) }), wanted);
  const machine = await inSlices(playingStill(cartridgeOf(folder), situations.otra));
  assert.equal(fingerprintOf({ machine }), wanted);
  assert.deepEqual(folder.file.poster.keys, folder.file.situations.otra.keys);
  for (const words of ["[Deep] &lt;i>down</a>", "&lt;b>Gold", "# Traps</h2>", "[[X]] {a} *b*"]) {
    assert.ok(html.includes(words), words);
  }
  await teacher.teach(lessons.removalLesson(["situations", "otra"]));
  assert.deepEqual((await publish(dir)).html.match(/#try=[\w-]+/g), [
    "#try=deep-i-down",
    "#try=otra2",
  ]);
  while (teacher.changes.value.length > 0) await teacher.undo();
  assert.deepEqual(readTexts(dir), untaught);

  run.poke(0x9100, 9);
  run.runFrame(PICTURE_ONLY);
  await assert.rejects(situationUpTo(past, run.frame), /POKE/);
});

Deno.test("the keys so far become answers, and the next round begins after them", async () => {
  const { teacher, press } = await miner();
  await assert.rejects(answersUpTo(teacher.past, teacher.run.frame), /no key/);
  press("N");
  const answers = await answersUpTo(teacher.past, teacher.run.frame);
  assert.deepEqual(answers, [{ text: "Do you have a green screen", keys: ["N"] }]);
  await teacher.teach(lessons.answersLesson(answers));
  await teacher.checkAnswers();
  runFrames(teacher.run, 30);
  assert.match(teacher.now().rows[0], /DIG FOR GOLD/);

  await teacher.teach(lessons.answersLesson([{ text: "never asked", keys: ["Y"] }]));
  await assert.rejects(teacher.checkAnswers(), /did not start the same way/);
  assert.equal(teacher.run.cartridge.game.answers.length, 1);
});

Deno.test("the downloaded folder builds, with the same program, declarations and pad", async () => {
  for (
    const [machine, program, source] of [["cpc", "miner.bas", MINER], [
      "chip8",
      "dodger.asm",
      DODGER,
    ]]
  ) {
    const { teacher, dir } = await teacherOf(machine, program, source);
    await teacher.teach(lessons.scoreLesson({ address: 0x300, bytes: 2, format: "bcd" }));
    const { cartridge } = teacher.run;
    const pad = { buttons: [{ key: "5", label: "Go" }] };
    const { name, bytes } = await gameFolderZip(cartridge, readTexts(dir), pad);
    assert.equal(name, "pupil.zip");
    const named = { ...cartridge, game: { ...cartridge.game, title: "cave_run (1985)[a].bas" } };
    const untitled = { gameJson: "{}", manual: "" };
    assert.equal((await gameFolderZip(named, untitled, pad)).name, "cave-run.zip");
    const files = Object.entries(unzipSync(bytes)).filter(([path]) => !path.endsWith("/"));
    const { game: folder } = await publish(join(folderOf(Object.fromEntries(files)), "pupil"));
    assert.deepEqual(folder.media, cartridge.media);
    assert.deepEqual(folder.game.memory.score, cartridge.game.memory.score);
    assert.deepEqual(folder.game.pads.main.buttons, pad.buttons);
  }
});

Deno.test("a POKE is read as it was printed, and a bad one is refused", () => {
  assert.deepEqual(parsePokes("POKE &9C40,255: 0x10 #ff :35899, 0", 65_536), [[0x9c40, 255], [
    16,
    255,
  ], [35_899, 0]]);
  assert.throws(() => parsePokes("65536,1", 65_536), /below 65536/);
  assert.throws(() => parsePokes("1,256", 65_536), /0 to 255/);
  for (const text of ["", "1", "1,2,3", "9C40,1", "-1,1", "1,1:"]) {
    assert.throws(() => parsePokes(text, 65_536), /an address and a value/);
  }
});
