import assert from "node:assert/strict";
import { joinDiscs } from "../../emu/files/join_discs.ts";
import { screenRows } from "../../emu/headless.ts";
import { Amsdos } from "../../emu/media/amsdos.ts";
import { parseDsk } from "../../emu/media/dsk.ts";
import { replayLink } from "../../player/links/round_links.ts";
import { recordEdition } from "../../site/folder/editions.ts";
import { loadGame } from "../../site/folder/games.ts";
import { memoryStore, published, Tab } from "../support/tab.ts";
import { tempDir } from "../support/temp_dir.ts";
import { cpcDisc, samDisc, TWO_SIDES } from "./samples.ts";

/** Storing a disc sets a timer, which a tab that is simply dropped leaves running. */
function test(name: string, body) {
  const fn = () => body(tempDir());
  Deno.test({ name, fn, sanitizeOps: false, sanitizeResources: false });
}

async function folderOf(dir: string, files, fields = {}) {
  for (const [name, bytes] of Object.entries(files)) Deno.writeFileSync(`${dir}/${name}`, bytes);
  const [program, ...otherDiscs] = Object.keys(files);
  const game = { title: "Quest", machine: "cpc", program, otherDiscs, ...fields };
  Deno.writeTextFileSync(`${dir}/game.json`, JSON.stringify(game));
  const folder = await loadGame(dir);
  recordEdition(folder);
  return folder;
}

const screenOf = (tab) => screenRows(tab.run.machine).join("\n");
const namesIn = (tab) =>
  new Amsdos(parseDsk(tab.run.machine.drive.image())).files().map(({ name }) => name);
const press = (tab, key) => tab.tap(key).wait(150);

/** Saves a file on side B, turns back to side A, and then shows side B's files again. */
function playBothSides(tab) {
  tab.wait(100).run.changeDisc("2");
  press(tab, "S").run.changeDisc(tab.run.cartridge.id);
  assert.doesNotMatch(screenOf(press(tab, "C")), /LEVEL2/);
  tab.run.changeDisc("2");
  assert.match(screenOf(press(tab, "C")), /LEVEL2.*MINE/s);
  return tab;
}

Deno.test("discs are labelled as their names have it, or else by number", () => {
  const labels = (name, ...others) =>
    joinDiscs({
      name,
      media: { kind: "disc", bytes: new Uint8Array(1) },
      otherDiscs: others.map((name) => ({ name, bytes: new Uint8Array(2) })),
    }).discs.map(({ label }) => label);
  assert.deepEqual(labels("x/Q (Disk 1 of 2).dsk", "Q (Disk 2 of 2).dsk"), ["Disk 1", "Disk 2"]);
  assert.deepEqual(labels("q_side_a.dsk", "QuestSideB.dsk"), ["Side A", "Side B"]);
  assert.deepEqual(labels("Q (Disk 1 Side A).dsk", "q disc2b.dsk"), ["Disk 1 Side A", "Disc 2B"]);
  assert.deepEqual(labels("intro.dsk", "Q side b.dsk"), ["Disc 1", "Disc 2"]);
});

test("each side keeps its own files through a save and a restart", async (dir) => {
  const [store, game] = [memoryStore(), published(await folderOf(dir, TWO_SIDES))];
  await playBothSides(await Tab.open(store, game)).session.saveNow();
  const later = await Tab.open(store, game);
  assert.deepEqual(namesIn(later), ["LEVEL2.BAS", "MINE.BAS"]);
  await later.session.restart();
  assert.deepEqual(namesIn(later), ["DISC.BAS"]);
  later.run.changeDisc("2");
  assert.deepEqual(namesIn(later), ["LEVEL2.BAS", "MINE.BAS"]);
});

test("a replay changes sides as its sender did, and stores nothing", async (dir) => {
  const game = published(await folderOf(dir, TWO_SIDES));
  const sender = playBothSides(await Tab.open(memoryStore(), game));
  sender.run.changeDisc(game.id);
  sender.wait(5).run.changeDisc("2");
  const store = memoryStore();
  const viewer = await Tab.open(store, game, replayLink(sender.wait(5).round));
  viewer.until(({ round }) => round.playback.isOver);
  assert.deepEqual(viewer.run.machine.save(), sender.run.machine.save());
  await viewer.session.saveNow();
  assert.deepEqual((await store.database.keys()).filter((key) => key.includes("disc/")), []);
  await viewer.session.takeOver();
  assert.deepEqual(namesIn(viewer.wait(2)), ["LEVEL2.BAS"]);
});

test("a new side B is a new edition, which gets the player's files from the old side B", async (dir) => {
  const [store, before] = [memoryStore(), published(await folderOf(dir, TWO_SIDES))];
  await playBothSides(await Tab.open(store, before)).session.saveNow();
  const mended = { ...TWO_SIDES, "Quest (Side B).dsk": cpcDisc({ "LEVEL3.BAS": "10 END" }) };
  const tab = await Tab.open(store, published(await folderOf(dir, mended)));
  assert.deepEqual(namesIn(tab), ["LEVEL2.BAS", "MINE.BAS"]);
  await tab.session.restart();
  assert.deepEqual(namesIn(tab), ["DISC.BAS"]);
  tab.run.changeDisc("2");
  assert.deepEqual(namesIn(tab), ["LEVEL3.BAS", "MINE.BAS"]);
});

test("a SAM game starts from the first of its discs", async (dir) => {
  const discs = {
    "a.mgt": samDisc('10 PAUSE 50: LOAD "auto*"'),
    "b.mgt": samDisc('10 PRINT "TWO"'),
  };
  const game = published(await folderOf(dir, discs, { machine: "sam" }));
  const tab = (await Tab.open(memoryStore(), game)).wait(10);
  tab.run.changeDisc("2");
  assert.match(screenOf(tab.wait(150)), /TWO/);
});

test("otherDiscs must name discs, after a program that is one", async (dir) => {
  const [disc, listing] = [cpcDisc({ "A.BAS": "10 END" }), new TextEncoder().encode("10 CLG\n")];
  await assert.rejects(folderOf(dir, { "a.dsk": disc, "b.bas": listing }), /b\.bas is not a disc/);
  await assert.rejects(folderOf(dir, { "b.bas": listing, "a.dsk": disc }), /b\.bas is not a disc/);
  await assert.rejects(folderOf(dir, { "a.dsk": disc }, { otherDiscs: ["c.dsk"] }), /otherDiscs/);
});
