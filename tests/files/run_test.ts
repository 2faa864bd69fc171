import assert from "node:assert/strict";
import { join } from "node:path";
import { inlay } from "../support/pages.ts";
import { tempDir } from "../support/temp_dir.ts";
import { turboTape } from "../tapes/samples.ts";
import { EITHER, MOCK_ROMS, SOURCES, TWO_PROGRAMS, TWO_SIDES, utf8, zip } from "./samples.ts";

async function withFiles(files, body) {
  const dir = tempDir();
  for (const [name, bytes] of Object.entries(files)) Deno.writeFileSync(join(dir, name), bytes);
  const inDir = (arg) => Object.hasOwn(files, arg) ? join(dir, arg) : arg;
  await body((...args) => inlay("run", ...args.map(inDir), "--frames", "100", "--text"), dir);
}

function assertRefused({ code, stdout, stderr }, cause) {
  assert.deepEqual([code, stdout, stderr.trimEnd().split("\n").length], [2, "", 1]);
  assert.match(stderr, cause);
}

Deno.test("run needs no option for a zipped listing, and says what it left out", () =>
  withFiles({ "a.dsk": zip({ game: `My game\r\n${SOURCES.sam}` }) }, async (run) => {
    const { code, stdout, stderr } = await run("a.dsk");
    assert.deepEqual([code, stdout], [0, "\nSAM1\nSAM2\n"]);
    assert.match(stderr, /row 1 was taken as a title/);
  }));

Deno.test("run does not count the frames that a tape takes to load", () =>
  withFiles({ tape: turboTape("sam") }, async (run) => {
    assert.match((await run("tape")).stdout, /LOADED/);
  }));

Deno.test("run names in one line the option that settles a choice", () =>
  withFiles({ disc: TWO_PROGRAMS, hello: utf8(EITHER), os: MOCK_ROMS.os }, async (run) => {
    assertRefused(await run("disc"), /--program from ONE\.BAS, TWO\.BAS/);
    assert.match((await run("disc", "--program", "two")).stdout, /SECOND/);
    assertRefused(await run("hello"), /--machine cpc or --machine sam/);
    assertRefused(await run("hello", "--machine", "cpc", "--rom", "os"), /BASIC ROM is missing/);
  }));

Deno.test("run takes a game's sides as one game, and changes them at a frame", () =>
  withFiles(TWO_SIDES, async (run) => {
    const listed = (...more) => run(...Object.keys(TWO_SIDES), "--key", "C@20-25", ...more);
    assert.match((await listed()).stdout, /DISC +\.BAS/);
    assert.match((await listed("--disc", "2@10")).stdout, /LEVEL2 +\.BAS/);
    assertRefused(await listed("--disc", "3@10"), /no disc 3; this game has 2/);
    assertRefused(await listed("--disc", "B"), /takes N@FRAME/);
  }));

Deno.test("run takes a game's parts as files, as a folder, or in a game folder", () => {
  const files = {
    "game.bas": utf8('10 PRINT "PART ONE"\n20 RUN"part2"\n'),
    "part2.bas": utf8('10 PRINT "PART TWO"\n'),
  };
  return withFiles(files, async (run, dir) => {
    const both = /PART ONE\nPART TWO/;
    assert.match((await run("part2.bas", "game.bas")).stdout, both);
    assert.match((await run(dir)).stdout, both);
    const game = { title: "Parts", machine: "cpc", program: "game.bas" };
    Deno.writeTextFileSync(join(dir, "game.json"), JSON.stringify(game));
    assert.match((await run(dir)).stdout, both);
  });
});

Deno.test("a listing has a disc to write to, alone or in a game folder", () =>
  withFiles(
    { "a.bas": utf8('10 OPENOUT "dummy":MEMORY HIMEM-1:CLOSEOUT:PRINT "OK"') },
    async (run, dir) => {
      assert.match((await run("a.bas")).stdout, /^OK$/m);
      const game = { title: "Saver", machine: "cpc", program: "a.bas" };
      Deno.writeTextFileSync(join(dir, "game.json"), JSON.stringify(game));
      assert.match((await run(dir)).stdout, /^OK$/m);
    },
  ));
