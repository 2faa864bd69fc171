import assert from "node:assert/strict";
import { examineAll, openFile, openFiles } from "../../emu/files/open.ts";
import { formats as cpc } from "../../emu/cpc/formats.ts";
import { Amsdos, blankDisc } from "../../emu/media/amsdos.ts";
import { cpcDisc, cpcFile, loose, TWO_PROGRAMS, utf8, zip } from "./samples.ts";

const disc = (words) => cpcDisc({ "DISC.BAS": `10 PRINT "${words}"` });
const [ONE, TWO, THREE] = ["ONE", "TWO", "THREE"].map(disc);

/** A side whose first track has none of the sectors that AMSDOS looks for. */
const RAW_SIDE = (() => {
  const floppy = blankDisc();
  for (const sector of floppy.track(0, 0)) sector.record += 0x10;
  return floppy.image();
})();

async function setsIn(files) {
  const { programs, faults } = await examineAll(loose(files));
  assert.deepEqual(faults, []);
  return programs.map(({ files, otherDiscs = [] }) =>
    [files[0], ...otherDiscs].map(({ name }) => name)
  );
}

Deno.test("discs whose names differ only in their part are one game, in order", async () => {
  const sets = [
    ["Cave (1986)(Acme)(Disk 1 of 2).dsk", "Cave (1986)(Acme)(Disk 2 of 2).dsk"],
    ["Cave (Disk 1 of 2 Side A)[cr].dsk", "Cave (Disk 1 of 2 Side B)[cr].dsk"],
    ["Cave - Side A.dsk", "cave - side b.DSK"],
    ["Cave_Face_1A.dsk", "Cave_Face_1B.dsk"],
    ["CaveDisc2.dsk", "CaveDisc10.dsk"],
    ["Cave (F) (Face 1A) (GAPS).dsk", "Cave (F) (Face 1B).dsk"],
    ["Cave [1A][Original].dsk", "Cave [1B][Original].dsk"],
    ["Disk 1/cave.dsk", "Disk 2/cave.dsk"],
    ["side1.dsk", "side2.dsk"],
  ];
  for (const [first, second] of sets) {
    assert.deepEqual(await setsIn({ [second]: TWO, [first]: ONE }), [[first, second]]);
  }
  const zipped = await openFiles(loose({
    "Cave (Side A).zip": zip({ "Cave (Side A).dsk": ONE }),
    "Cave (Side B).zip": zip({ "Cave (Side B).dsk": TWO }),
  }));
  assert.deepEqual([zipped.media.bytes, zipped.otherDiscs[0].bytes], [ONE, TWO]);
});

Deno.test("two dumps of one game are two sets", async () => {
  const names = ["C (F)(Side A)", "C (F)(Side B)", "C (UK)(Side A)", "C (UK)(Side B)"];
  const files = Object.fromEntries(names.map((name) => [name, disc(name)]));
  assert.deepEqual(await setsIn(files), [names.slice(0, 2), names.slice(2)]);
});

Deno.test("sequels, other games and a collection's discs stay apart", async () => {
  const apart = [
    { "Inside 1.dsk": ONE, "Inside 2.dsk": TWO },
    { "Cave 1.dsk": ONE, "Cave 2.dsk": TWO },
    { "Cave (Side A).dsk": ONE, "Maze (Side B).dsk": TWO },
    { "a/Cave (Side A).dsk": ONE, "b/Cave (Side B).dsk": TWO },
    { "Disk1.dsk": TWO_PROGRAMS, "Disk2.dsk": cpcDisc({ "A.BAS": "10 END", "B.BAS": "10 END" }) },
  ];
  for (const files of apart) {
    assert.deepEqual(await setsIn(files), Object.keys(files).map((n) => [n]));
  }
});

Deno.test("a playlist gives the discs and their order, and names one that is missing", async () => {
  const m3u = "\ufeff#EXTM3U\r\nC:\\Games\\Z.DSK|Boot\r\n\r\ndata\\b.dsk\r\n./a.dsk";
  const files = { "Cave.m3u": m3u, "a.dsk": THREE, "data/b.dsk": TWO, "z.dsk": ONE };
  assert.deepEqual(await setsIn(files), [["z.dsk", "data/b.dsk", "a.dsk"]]);

  const read = (path) => ({ "Z.DSK": ONE, "data/b.dsk": TWO, "a.dsk": THREE })[path];
  const alone = await openFile(utf8(m3u), undefined, undefined, { name: "Cave.m3u", read });
  assert.deepEqual([alone.media, ...alone.otherDiscs].map(({ bytes }) => bytes), [ONE, TWO, THREE]);
  await assert.rejects(openFiles(loose({ "Cave.m3u": "a.dsk" })), /Cave\.m3u: it lists a\.dsk/);
});

Deno.test("a side with no directory opens, and goes with its game", async () => {
  const { programs, certain } = (await openFile(RAW_SIDE)).disc;
  assert.deepEqual([programs, certain], [[], true]);
  assert.deepEqual(await setsIn({ "data.dsk": RAW_SIDE, "game.dsk": ONE }), [[
    "game.dsk",
    "data.dsk",
  ]]);
  assert.deepEqual(await setsIn({ "bat.dsk": TWO, "cave1.dsk": ONE, "cave2.dsk": RAW_SIDE }), [
    ["bat.dsk"],
    ["cave1.dsk", "cave2.dsk"],
  ]);
});

Deno.test("a tape's second side joins its first, unless it starts by itself", async () => {
  const tape = (words) => cpc.toTape(cpc.compile(`10 PRINT "${words}"`), "GAME", "cdt");
  const silence = Uint8Array.of(...utf8("ZXTape!\x1a"), 1, 20, 0x20, 100, 0);
  const { programs, faults } = await examineAll(loose({
    "Cave_Side_A.cdt": tape("A"),
    "Cave_Side_B.cdt": silence,
    "Two (Side 1).cdt": tape("1"),
    "Two (Side 2).cdt": tape("2"),
  }));
  assert.deepEqual(faults, []);
  assert.deepEqual(programs.map(({ media }) => [...media.bytes]), [
    [...tape("A"), ...silence],
    [...tape("1")],
    [...tape("2")],
  ]);
});

Deno.test("a boot sector outranks a file with an odd extension, but not a BASIC program", async () => {
  const startOf = async (name) => {
    const amsdos = new Amsdos(blankDisc("system"));
    amsdos.floppy.sector(0, 0, 0x41).data.set([0x18, 0xfe]);
    amsdos.write(name, cpcFile(name, "10 END"));
    const { programs, certain } = (await openFile(amsdos.floppy.image())).disc;
    return certain && programs[0];
  };
  assert.deepEqual([await startOf("LEVEL.001"), await startOf("GAME.BAS")], ["|CPM", "GAME.BAS"]);
});
