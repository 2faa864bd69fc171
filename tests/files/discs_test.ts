import assert from "node:assert/strict";
import { ascii } from "../../emu/bytes.ts";
import { formats } from "../../emu/cpc/formats.ts";
import { screenRows } from "../../emu/headless.ts";
import { loadCore } from "../../emu/load.ts";
import { MACHINES } from "../../emu/machines.ts";
import { Amsdos } from "../../emu/media/amsdos.ts";
import { parseDsk } from "../../emu/media/dsk.ts";
import { changeDisc } from "../../player/library/discs.ts";
import { keepDiscOverRestarts } from "../../player/library/disc_after_restart.ts";
import { WaitSkipper } from "../../player/library/wait_skipper.ts";
import { replayLink } from "../../player/links/round_links.ts";
import { plainGame } from "../../player/run/plain_game.ts";
import { DATABASE_KEYS } from "../../player/store/keys.ts";
import { recordEdition } from "../../site/folder/editions.ts";
import { loadGame } from "../../site/folder/games.ts";
import { memoryStore, published, Tab } from "../support/tab.ts";
import { tempDir } from "../support/temp_dir.ts";
import { cpcDisc, utf8 } from "./samples.ts";

/** A disc's keeper sets a timer, which a tab that is simply dropped leaves running. */
const test = (name: string, fn) =>
  Deno.test({ name, fn, sanitizeOps: false, sanitizeResources: false });

async function own(machine, media?) {
  const { spec, blankDisc } = MACHINES[machine];
  const disc = media?.kind === "disc" ? undefined : await blankDisc();
  return {
    id: "file/own",
    game: plainGame(spec, "Own"),
    media,
    disc,
    start: await loadCore(machine),
  };
}

const listing = (source: string) => ({ kind: "program", bytes: formats.compile(source) });
const screenOf = (tab) => screenRows(tab.run.machine).join("\n");
const namesOn = (image) => new Amsdos(parseDsk(image)).files().map(({ name }) => name);
const storedNames = async (store, id) =>
  namesOn((await store.database.read(DATABASE_KEYS.disc(id))).bytes);

function type(tab, text: string) {
  for (const character of text) {
    const keys = tab.run.machine.spec.chordFor(character);
    for (const down of [true, false]) {
      for (const key of keys) tab.run.setKey(key, down);
      tab.wait(4);
    }
  }
  return tab.wait(150);
}

for (const machine of ["cpc", "sam"]) {
  test(`what is typed at a bare ${machine} can be saved, and loaded after a restart`, async () => {
    const tab = (await Tab.open(memoryStore(), await own(machine))).wait(30);
    type(tab, '10 print 6*7\nsave "mine"\n');
    await tab.session.restart();
    type(tab.wait(30), 'load "mine"\n');
    assert.match(screenOf(type(tab, "run\n")), /42/);
  });
}

test("saving a file on a game's disc does not change which program starts", async () => {
  const bytes = cpcDisc({ "GAME.BAS": '10 PRINT "PLAYING":SAVE"disc"' });
  const tab = (await Tab.open(memoryStore(), await own("cpc", { kind: "disc", bytes }))).wait(200);
  await tab.session.restart();
  assert.deepEqual(namesOn(tab.run.machine.drive.image()), ["DISC.BAS", "GAME.BAS"]);
  assert.match(screenOf(tab.wait(50)), /RUN"GAME/);
});

/** Each key saves a file of its own name, but C shows what is on the disc. */
const SAVER = `10 k$=INKEY$:IF k$="" THEN 10
20 CLS:IF k$="c" THEN CAT ELSE SAVE k$
30 GOTO 10`;

async function withSideB(store) {
  const sideB = cpcDisc({ "SIDEB.BAS": "10 END" });
  await store.database.change("", () => ({ [DATABASE_KEYS.media("file/b")]: sideB }));
  const cartridge = await own("cpc", listing(SAVER));
  const tab = (await Tab.open(store, cartridge)).wait(20);
  return { tab, cartridge, turnOver: () => changeDisc(store, tab.run, "file/b", sideB) };
}

test("a disc is changed with no restart, each keeps its own files, and a save remembers", async () => {
  const store = memoryStore();
  const { tab, cartridge, turnOver } = await withSideB(store);
  type(tab, "a");
  await turnOver();
  type(tab, "b");
  await tab.session.saveNow();
  assert.deepEqual(await storedNames(store, "file/own"), ["A.BAS"]);
  assert.deepEqual(await storedNames(store, "file/b"), ["B.BAS", "SIDEB.BAS"]);

  const later = await Tab.open(store, cartridge);
  assert.equal(later.run.frame, tab.run.frame);
  assert.match(screenOf(type(later, "c")), /SIDEB/);
  await later.session.restart();
  assert.deepEqual(namesOn(later.run.machine.drive.image()), ["A.BAS"]);
});

test("Restart leaves the user's disc in the drive, and says so where it cannot", async () => {
  const store = memoryStore();
  const { tab, cartridge, turnOver } = await withSideB(store);
  keepDiscOverRestarts(tab.session.round);
  await turnOver();
  await type(tab, "a").session.restart();
  await type(tab.wait(20), "b").session.restart();
  assert.deepEqual(await storedNames(store, "file/b"), ["A.BAS", "B.BAS", "SIDEB.BAS"]);
  assert.match(screenOf(type((await Tab.open(store, cartridge)).wait(20), "c")), /SIDEB/);

  const bytes = cpcDisc({ "DISC.BAS": SAVER });
  await tab.session.insert({ ...await own("cpc", { kind: "disc", bytes }), id: "file/game" });
  await turnOver();
  await tab.wait(5).session.restart();
  assert.deepEqual(namesOn(tab.run.machine.drive.image()), ["DISC.BAS"]);
  assert.match(tab.notice.text, /own disc is back in the drive/);
});

for (const [machine, useTape] of [["cpc", "|tape"], ["sam", "device t"]]) {
  test(`what a bare ${machine} saves to tape is there on the next visit, after a restart`, async () => {
    const [store, cartridge] = [memoryStore(), await own(machine)];
    const tab = (await Tab.open(store, cartridge)).wait(30);
    await type(tab, `10 print 6*7\n${useTape}\nsave "mine"\n`).session.saveNow();
    assert.equal(await store.database.read(DATABASE_KEYS.disc(cartridge.id)), undefined);
    const later = await Tab.open(store, cartridge);
    await later.session.restart();
    type(later.wait(30), `${useTape}\nload "mine"\n`);
    assert.match(screenOf(type(later, "run\n")), /42/);
  });
}

test("a stored tape that is damaged is left alone, and the machine starts with a blank", async () => {
  const [store, key] = [memoryStore(), DATABASE_KEYS.tape("file/own")];
  const damaged = { version: 1, savedAt: 1, bytes: new Uint8Array(3) };
  await store.database.change(key, () => ({ [key]: damaged }));
  const tab = await Tab.open(store, await own("cpc"));
  assert.match(tab.notice.text, /saved tape is kept, but this is a blank/);
  await tab.wait(30).session.saveNow();
  assert.deepEqual(await store.database.read(key), damaged);
});

for (const way of ["by its button", "by its link"]) {
  test(`a replay taken over ${way} goes on with the viewer's disc, and keeps what they save`, async () => {
    const { tab: sender, cartridge } = await withSideB(memoryStore());
    const link = replayLink(type(sender, "a").round);
    const store = memoryStore();
    await type((await Tab.open(store, cartridge)).wait(20), "b").session.saveNow();

    const take = way === "by its link" ? sender.run.frame : undefined;
    const viewer = await Tab.open(store, cartridge, { ...link, takenOverAtFrame: take });
    if (!take) await viewer.until(({ round }) => round.playback.isOver).session.takeOver();
    assert.equal(viewer.run.frame, sender.run.frame);
    await type(viewer, "d").session.saveNow();
    assert.deepEqual(await storedNames(store, "file/own"), ["B.BAS", "D.BAS"]);

    const later = await Tab.open(store, cartridge, viewer.round.kind);
    assert.equal(later.run.frame, viewer.run.frame);
  });
}

test("rewind puts the earlier disc back, and stops at a write", async () => {
  const { tab, turnOver } = await withSideB(memoryStore());
  await turnOver();
  const changedAt = tab.run.frame;
  tab.wait(50).round.rewind.back(60);
  assert.deepEqual([tab.run.discs.inDrive, namesOn(tab.run.machine.drive.image())], [
    "file/own",
    [],
  ]);
  tab.session.continueFromRewind();
  tab.wait(50);
  await turnOver();
  type(tab, "b").round.rewind.back(10_000);
  assert.ok(tab.run.frame > changedAt);
  assert.equal(tab.run.discs.inDrive, "file/b");
});

test("a second tab follows the first's disc, and a rival write is set aside with a notice", async () => {
  const store = memoryStore();
  const { tab: first, cartridge } = await withSideB(store);
  const [second, third] = [await Tab.open(store, cartridge), await Tab.open(store, cartridge)];
  await type(first, "a").session.saveNow();
  await second.session.followOtherTabs();
  await type(second, "b").session.saveNow();
  assert.deepEqual(await storedNames(store, "file/own"), ["A.BAS", "B.BAS"]);

  await type(third.wait(20), "d").session.saveNow();
  assert.match(third.notice.text, /changed elsewhere/);
  const aside = (await store.database.keys()).find((key) => /^aside.*disc/.test(key));
  assert.deepEqual(namesOn((await store.database.read(aside)).bytes), ["A.BAS", "B.BAS"]);
});

test("a game's new disc starts with the player's files on it, and an old round keeps its own", async () => {
  const dir = tempDir();
  const edition = async (title: string) => {
    const source =
      `10 PRINT "${title}":CALL &BB06:OPENOUT "score":PRINT #9,"${title}":CLOSEOUT\n20 GOTO 20`;
    Deno.writeFileSync(`${dir}/game.dsk`, cpcDisc({ "DISC.BAS": source }));
    const game = { title: "Scores", machine: "cpc", program: "game.dsk" };
    Deno.writeFileSync(`${dir}/game.json`, utf8(JSON.stringify(game)));
    const folder = await loadGame(dir);
    recordEdition(folder);
    return published(folder);
  };
  const [before, after] = [await edition("OLD"), await edition("NEW")];
  const fileOn = (tab, name) =>
    ascii(new Amsdos(parseDsk(tab.run.machine.drive.image())).read(name));
  const store = memoryStore();
  await type((await Tab.open(store, before)).wait(100), " ").session.saveNow();

  const tab = await Tab.open(store, after);
  assert.match(fileOn(tab, "DISC.BAS"), /OLD/);
  await tab.session.restart();
  assert.match(tab.notice.text, /new disc\. Your files are on it: SCORE/);
  assert.match(screenOf(tab.wait(100)), /NEW/);
  assert.match(fileOn(tab, "SCORE."), /^OLD/);
});

test("a game's file that play has changed goes to the new disc, and an unchanged one does not", () => {
  const discOf = (game, scores) =>
    cpcDisc({ "DISC.BAS": `10 REM ${game}`, "SCORES.BAS": `10 REM ${scores}` });
  const { bytes, names } = formats.carryFiles(
    discOf("OLD GAME", "NOBODY"),
    discOf("OLD GAME", "ANN 900"),
    discOf("NEW GAME", "NOBODY"),
  );
  const disc = new Amsdos(parseDsk(bytes));
  assert.deepEqual(names, ["SCORES.BAS"]);
  assert.match(ascii(disc.read("SCORES.BAS")), /ANN 900/);
  assert.match(ascii(disc.read("DISC.BAS")), /NEW GAME/);
});

test("a site's listing that writes files has a disc, which is kept", async () => {
  const dir = tempDir();
  Deno.writeTextFileSync(`${dir}/a.bas`, SAVER);
  Deno.writeTextFileSync(
    `${dir}/game.json`,
    JSON.stringify({ title: "A", machine: "cpc", program: "a.bas" }),
  );
  const game = published(await loadGame(dir));
  const tab = type((await Tab.open(memoryStore(), game)).wait(20), "a");
  await tab.session.restart();
  assert.deepEqual(namesOn(tab.run.machine.drive.image()), ["A.BAS"]);
});

test("a skip that never finds the program listening is undone, and not offered again", async () => {
  const tab = await Tab.open(memoryStore(), await own("cpc", listing("10 FRAME:GOTO 10")));
  const waits = new WaitSkipper(tab.wait(5).run);
  assert.deepEqual([await waits.skip(), tab.run.frame], [false, 5]);
  tab.wait(300);
  waits.update();
  assert.equal(waits.state.value, "none");
});

test("a wait is offered once a program is deaf, and skipped until it listens", async () => {
  const source = '10 FOR i=1 TO 20000:NEXT:PRINT "DRAWN"\n20 IF INKEY$="" THEN 20';
  const tab = await Tab.open(memoryStore(), await own("cpc", listing(source)));
  const waits = new WaitSkipper(tab.run);
  const stateAfter = (frames: number) => (tab.wait(frames), waits.update(), waits.state.value);
  assert.deepEqual([stateAfter(100), stateAfter(100)], ["none", "offered"]);
  assert.equal(await waits.skip(), true);
  assert.match(screenOf(tab), /DRAWN/);
  assert.ok(tab.run.frame < 1500);
  assert.equal(stateAfter(500), "none");
});
