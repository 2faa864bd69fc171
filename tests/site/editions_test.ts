import assert from "node:assert/strict";
import { readdirSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { writeAtomically } from "../../site/build/write_atomically.ts";
import { editionsOf, recordEdition } from "../../site/folder/editions.ts";
import { loadGame } from "../../site/folder/games.ts";
import { MAX_TEXT_BYTES } from "../../site/folder/read_file.ts";
import { filesIn, folderOf, GAME, gameFolder, LOOP } from "./support.ts";
import { noiseBytes } from "../support/noise.ts";

const MEMORY = { phase: { address: "0x0300" }, lives: { address: "0x0301" } };

/** Records the game with these fields changed, and returns the files in `editions/`. */
async function record(dir, fields = {}, warn = assert.fail) {
  writeFileSync(join(dir, "game.json"), JSON.stringify({ ...GAME, memory: MEMORY, ...fields }));
  recordEdition(await loadGame(dir), warn);
  return filesIn(join(dir, "editions"));
}

Deno.test("an edition that is larger than any text file is read back whole", async () => {
  const folder = await loadGame(gameFolder());
  const media = { kind: "disc", bytes: noiseBytes(MAX_TEXT_BYTES) };
  recordEdition({ ...folder, media }, assert.fail);
  assert.deepEqual(editionsOf(folder).all[0].media, media);
});

Deno.test("new words and pads leave the edition's file alone, and the site still gets them", async () => {
  const dir = gameFolder();
  const end = { when: { phase: 3 }, over: "Caught" };
  const first = await record(dir, { cues: [end] });
  const reworded = {
    title: "Cave Dash",
    cues: [{ ...end, over: "Got you" }, { when: { lives: 1 }, hint: "Last life" }],
    pads: { main: { buttons: [{ key: "5", label: "Go" }] } },
  };
  assert.deepEqual(await record(dir, reworded), first);
  const { all, present } = editionsOf(await loadGame(dir));
  assert.deepEqual(all, [present]);
  assert.equal(present.game.title, "Cave Dash");
});

Deno.test("a change to the program, the end or the score adds a file and changes none", async () => {
  const dir = gameFolder();
  let before = await record(dir);
  const addsOne = async (fields) => {
    const after = await record(dir, fields);
    assert.equal(Object.keys(after).length, Object.keys(before).length + 1);
    assert.deepEqual({ ...after, ...before }, after);
    before = after;
  };
  const cues = [{ when: { phase: 3 }, over: "Caught" }];
  await addsOne({ cues });
  await addsOne({ cues, memory: { phase: MEMORY.lives } });
  await addsOne({ cues, score: { current: "lives" } });
  writeFileSync(join(dir, "cave.asm"), LOOP.replace("5", "6"));
  await addsOne({});
  writeFileSync(join(dir, "cave.asm"), LOOP);
  assert.deepEqual(await record(dir), before, "going back reuses the first edition");
});

Deno.test("a change to a situation, a setting or what is kept makes a new edition", async () => {
  const dir = gameFolder();
  const level = { label: "Level", address: "0x0302", default: 1 };
  const versions = [
    { situations: { deep: { frames: 10 } } },
    { situations: { deep: { frames: 20 } } },
    { settings: { level } },
    { settings: { level: { ...level, default: 2 } } },
    { keep: ["lives"] },
    { keep: ["phase"] },
  ];
  for (const [index, fields] of versions.entries()) {
    assert.equal(Object.keys(await record(dir, fields)).length, index + 1, JSON.stringify(fields));
  }
});

Deno.test("an empty edition does not stop a build, and a damaged one does", async () => {
  const dir = gameFolder();
  const whole = await record(dir);
  const path = join(dir, "editions", Object.keys(whole)[0]);
  truncateSync(path);
  assert.deepEqual(await record(dir), whole);

  truncateSync(path, 40);
  await assert.rejects(record(dir), /1-\w+\.json: it is damaged/);

  truncateSync(path);
  writeFileSync(join(dir, "cave.asm"), LOOP.replace("5", "6"));
  const warnings = [];
  await record(dir, {}, (message) => warnings.push(message));
  assert.match(warnings.join(), /1-\w+\.json is empty/);
});

Deno.test("an atomic write that fails leaves the old file, and no scratch file", () => {
  const dir = folderOf({ "kept.json": "old" });
  assert.throws(() => writeAtomically(join(dir, "kept.json"), 7));
  assert.equal(readFileSync(join(dir, "kept.json"), "utf8"), "old");
  writeAtomically(join(dir, "kept.json"), "new");
  assert.equal(readFileSync(join(dir, "kept.json"), "utf8"), "new");
  assert.deepEqual(readdirSync(dir), ["kept.json"]);
});
