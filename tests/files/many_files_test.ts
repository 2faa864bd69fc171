import assert from "node:assert/strict";
import { encode } from "iconv-lite/web";
import { ascii, asciiBytes } from "../../emu/bytes.ts";
import { decodeText } from "../../emu/files/decode_text.ts";
import { examineAll, openFile, openFiles } from "../../emu/files/open.ts";
import { runFrames, screenRows } from "../../emu/headless.ts";
import { loadCore } from "../../emu/load.ts";
import { withHeader } from "../../emu/media/amsdos_header.ts";
import { loadGame } from "../../site/folder/games.ts";
import { ownPath } from "../../site/root.ts";
import { filesIn } from "../site/support.ts";
import {
  cpcDisc,
  loose,
  OLD_READMES,
  PROGRAMS,
  SOURCES,
  TWO_PROGRAMS,
  utf8,
  zip,
} from "./samples.ts";

async function screenOf({ machine, media }) {
  const running = (await loadCore(machine))({ media });
  runFrames(running, 400);
  return screenRows(running).join("\n");
}

Deno.test("a program and the files that it loads are one disc, loose or zipped", async () => {
  const files = {
    "Level1.dat": "SEVEN\n8\n",
    "part2.txt": '10 n$="level"+"1.dat":OPENIN n$:INPUT #9,a$,b:PRINT a$;b;PEEK(&9001)',
    "code.bin": Uint8Array.of(0, 42, 0),
    "My long name.bas": '10 MEMORY &8FFF:LOAD"!code",&9000:PRINT "ONE"\n20 RUN"part2',
    "README": "Press nothing.",
  };
  for (const given of [loose(files), loose({ "game.zip": zip(files) })]) {
    const game = await openFiles(given);
    assert.deepEqual([game.notes, game.files.length, game.readme?.text], [[], 4, "Press nothing."]);
    assert.match(await screenOf(game), /ONE\nSEVEN 8 +42/);
  }
});

Deno.test("a SAM program loads its code and its next part", async () => {
  const game = await openFiles(loose({
    "next.bas": '10 PRINT AT 3,0;"TWO";PEEK 40001',
    "font.bin": Uint8Array.of(0, 42, 0),
    "start.bas": '10 CLEAR 39999: LOAD "font" CODE 40000: LOAD "next"',
  }));
  assert.match(await screenOf(game), /TWO42/);
});

Deno.test("of programs that run each other, the opening starts", async () => {
  const game = await openFiles(loose({
    "arena.bas": '10 LOCATE 1,9:PRINT "ARENA":CALL &BB06:RUN"menu"',
    "menu.bas": '10 PRINT "MENU":RUN"arena"',
  }));
  assert.match(await screenOf(game), /ARENA\nRUN"MENU\.BAS\nMENU/);
});

Deno.test("machine code takes the files that it names", async () => {
  const code = withHeader(
    "A.BIN",
    { type: 2, load: 0x4000, entry: 0x4000 },
    utf8("\x18LEVELS.DAT"),
  );
  const { files } = await openFiles(loose({ "a.bin": code, "levels.dat": Uint8Array.of(0, 1) }));
  assert.deepEqual(files.map(({ name }) => name), ["a.bin", "levels.dat"]);
});

Deno.test("a part that is missing is named, unless the program writes it or only mentions it", async () => {
  const notesOf = async (text) => (await openFile(utf8(text), "cpc")).notes.join();
  assert.match(await notesOf('10 RUN"part2"'), /it loads "part2": open the files together/);
  assert.equal(await notesOf('10 SAVE"pic",b,&C000,9:LOAD"pic"\n20 REM RUN"old"'), "");
});

Deno.test("parts that do not fit a disc stay apart, and a note says why", async () => {
  const big = new Uint8Array(63_000).fill(1);
  const { programs } = await examineAll(
    loose({ "a.bas": '10 CLG:LOAD"b":LOAD"c":LOAD"d"', "b.bin": big, "c.bin": big, "d.bin": big }),
  );
  assert.deepEqual(programs.map(({ notes }) => notes), [[
    "its files cannot go on one disc: the disc is full",
  ]]);
});

Deno.test("a zip of many games gives each, with its own readme", async () => {
  const { programs, faults } = await examineAll(loose({
    "all.zip": zip({
      "README.md": "A collection.",
      "Pong [Paul, 1990].ch8": PROGRAMS.vip,
      "Pong.txt": "Bat and ball.\r\n",
      "two.dsk": TWO_PROGRAMS,
      "sam/game.bas": SOURCES.sam,
      "sam/LICENSE": "Free.",
      "sam/notes.txt": "For the SAM.",
    }),
  }));
  assert.deepEqual(faults, []);
  assert.deepEqual(programs.map(({ name, readme }) => [name, readme?.text]), [
    ["all.zip/Pong [Paul, 1990].ch8", "Bat and ball."],
    ["all.zip/two.dsk", undefined],
    ["all.zip/sam/game.bas", "For the SAM."],
  ]);
});

Deno.test("every bad file is reported, and the good ones open", async () => {
  const { programs, faults } = await examineAll(loose({
    "good.ch8": PROGRAMS.vip,
    "also.dsk": TWO_PROGRAMS,
    "empty.bas": "",
    "cut.dsk": TWO_PROGRAMS.subarray(0, 300),
    "cut.zip": zip({ a: PROGRAMS.cpc }).subarray(0, 40),
    "texts.zip": zip({ "a.pdf": "%PDF-1" }),
    "folder/photo.gif": "GIF89a",
  }));
  assert.equal(programs.length, 2);
  assert.deepEqual(faults.map((fault) => fault.split(": ")[0]), [
    "empty.bas",
    "cut.dsk",
    "cut.zip",
    "texts.zip",
  ]);
});

Deno.test("a chain of more programs than a disc holds is said to be so", async () => {
  const chain = Array.from({ length: 90 }, (_, n) => [`p${n}.bas`, `10 RUN"p${(n + 1) % 90}"`]);
  const { programs } = await examineAll(loose(Object.fromEntries(chain)));
  assert.equal(programs.length, 90);
  assert.deepEqual(programs[0].notes, ["it loads more files than a disc holds"]);
});

Deno.test("a readme is read in the encoding that it was saved in, and a guess says so", async () => {
  for (const [encoding, { bytes, words }] of Object.entries(OLD_READMES)) {
    const { readme } = await openFiles(loose({ "game.bas": SOURCES.cpc, "README.TXT": bytes }));
    assert.ok(readme.text.includes(words), readme.text);
    assert.deepEqual(readme.original?.bytes, encoding === "utf-16" ? undefined : bytes);
  }
});

Deno.test("a stray zero or a terminal's colours do not cost a readme, but a binary file is none", async () => {
  const textOf = async (readme) =>
    (await openFiles(loose({ "in/game.bas": SOURCES.cpc, "in/game.doc": readme }))).readme?.text;
  const story = "The cave is deep, and the lamp is low.\n".repeat(3);
  assert.equal(await textOf(`${story}\x1b[32mPress Z.\x1b[0m\0`), `${story}Press Z.`);
  assert.equal(await textOf("\x01\0\0\0\x02\0\0\0\x03\x04\x05"), undefined);
});

Deno.test("a long text whose first accent comes late is still UTF-8", () => {
  const text = `${"Plain words. ".repeat(30_000)}Café`;
  assert.deepEqual(decodeText(utf8(text)), { text, codePage: undefined });
});

Deno.test("of several texts, the one about play is the readme", async () => {
  const { readme } = await openFiles(loose({
    "game.bas": SOURCES.cpc,
    "README.txt": "To compile, install the toolchain and type make",
    "story.txt": "Press Z and X, or use a joystick.",
  }));
  assert.equal(readme.name, "story.txt");
  const versions = {
    "Pong (solo).ch8": PROGRAMS.vip,
    "Pong.txt": "Keys",
    "Pong (solo).txt": "One bat",
  };
  assert.equal((await openFiles(loose(versions))).readme.text, "One bat");
});

Deno.test("an old zip's names are read in their own code page", async () => {
  const UNIX = 3;
  const cases = [
    ["Fantômes für Anfänger.bas", "cp437", 0],
    ["Космические захватчики.bas", "cp866", 0],
    ["Évitez les fantômes du château hanté.bas", "utf-8", UNIX],
    ["La clé dorée près de l'entrée.bas", "windows-1252", UNIX],
  ];
  for (const [name, encoding, os] of cases) {
    // The zip is made with a plain name of the same length, so that it does not claim UTF-8.
    const raw = ascii(encode(name, encoding));
    const standIn = "#".repeat(raw.length);
    const bytes = asciiBytes(
      ascii(zip({ [standIn]: SOURCES.cpc }, { os })).replaceAll(standIn, raw),
    );
    assert.equal((await openFile(bytes)).name, name);
  }
});

Deno.test("a ready game folder opens as its game.json says, and as nothing else", async () => {
  const declared = {
    title: "Two",
    machine: "cpc",
    program: "b.dsk",
    start: "TWO",
    otherDiscs: ["a.dsk"],
  };
  const other = cpcDisc({ "A.BAS": "10 END" });
  const folder = {
    "two/game.json": JSON.stringify(declared),
    "two/manual.md": "## Keys",
    "two/a.dsk": other,
    "two/b.dsk": TWO_PROGRAMS,
    "two/notes.bas": SOURCES.cpc,
  };
  const game = await openFile(zip(folder));
  assert.deepEqual([game.media, game.otherDiscs[0].bytes, game.folder], [
    { kind: "disc", bytes: TWO_PROGRAMS, start: "TWO" },
    other,
    { declared, manual: "## Keys" },
  ]);
  delete folder["two/a.dsk"];
  await assert.rejects(openFile(zip(folder)), /game\.json: it names a\.dsk/);

  const options = { "game.ch8": PROGRAMS.vip, "game.json": '{ "tickrate": 7 }' };
  assert.equal((await openFile(zip(options))).media.options.speed, 7);
  const json = JSON.stringify({ machine: "chip8", program: "game.ch8" });
  const ready = { ...options, "game.json": json, "options.json": options["game.json"] };
  assert.equal((await openFile(zip(ready))).media.options.speed, 7);
});

Deno.test("each of the site's own games gives the same program from a zip of its folder", async () => {
  for (const slug of ["most-dangerous-game", "mines-of-magrathea", "volt-maze"]) {
    const dir = ownPath("games", slug);
    const { media } = await openFile(zip(filesIn(dir)));
    assert.deepEqual(media.bytes, (await loadGame(dir)).media.bytes, slug);
  }
});
