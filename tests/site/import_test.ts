import assert from "node:assert/strict";
import { renameSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { zipSync } from "fflate";
import { encode } from "iconv-lite/web";
import { GifReader, GifWriter } from "omggif";
import { loadFormats } from "../../emu/load.ts";
import { readName } from "../../emu/files/file_name.ts";
import { importGames } from "../../site/import/import_games.ts";
import { encodePng } from "../../site/build/png.ts";
import { cpcDisc, OLD_READMES } from "../files/samples.ts";
import { filesIn, folderOf, GAME, gameFiles, LOOP, publish } from "./support.ts";

const utf8 = (text) => new TextEncoder().encode(text);
const { compile } = await loadFormats("vip");
/** Each digit makes another program, which draws it and shows whether key 5 is down. */
const chip8 = (digit) =>
  compile(`LD V0, ${digit}\nLD F, V0\nLD V1, 5\nDRW V1, V1, 5\nLD V2, 30\nDRW V2, V1, 5
wait:\nSKNP V1\nDRW V2, V2, 5\nJP wait\n`);
const PICTURE = encodePng({ width: 2, height: 1, pixels: Uint8Array.of(0, 1), palette: [0, 255] });

async function imported(files, given = ["in"], options = {}) {
  const dir = folderOf(files);
  const gamesDir = join(dir, "games");
  const again = () => importGames(given.map((path) => join(dir, path)), { gamesDir, ...options });
  const report = await again();
  const text = (path) => Deno.readTextFileSync(join(gamesDir, path));
  const json = (slug) => JSON.parse(text(`${slug}/game.json`));
  const slugs = report.made.map(({ dir }) => dir.slice(gamesDir.length + 1));
  return { dir, gamesDir, report, slugs, text, json, again };
}

Deno.test("a file's name gives its title, version, author and year", () => {
  const names = {
    "Blinky [Hans Egeberg, 1991]": { title: "Blinky", author: "Hans Egeberg", year: 1991 },
    "Lander (Udo Pernisz, 1979)": { title: "Lander", author: "Udo Pernisz", year: 1979 },
    "Maze (alt) [D Winter, 199x]": { title: "Maze", version: "alt", author: "D Winter" },
    "Brick (Brix hack, 1990)": { title: "Brick", version: "Brix hack", year: 1990 },
    "Vers [JMN, 1991]": { title: "Vers", author: "JMN", year: 1991 },
    "Hobbit, The (1985)(Melbourne House)(GB)(Side B)[cr XOR][a2]": {
      title: "The Hobbit",
      version: "Side B",
      author: "Melbourne House",
      year: 1985,
    },
    "Exit (F) (1988) [Original]": { title: "Exit", year: 1988 },
    "Booty (19xx)(-)": { title: "Booty" },
    "After_The_War_Face_1": { title: "After The War", version: "Face 1" },
    "Tic-Tac-Toe": { title: "Tic-Tac-Toe" },
    "cave-run": { title: "Cave Run" },
    "SpaceInvaders": { title: "Space Invaders" },
    "BLITZ": { title: "Blitz" },
    "UFO": { title: "UFO" },
  };
  for (const [name, naming] of Object.entries(names)) assert.deepEqual(readName(name), naming);
});

Deno.test("an archive's games are made with what came with them, whatever else it holds", async () => {
  const { report, slugs, json, text, gamesDir } = await imported({
    "in/games/Tank [Ann Lee, 1991].ch8": chip8(1),
    "in/games/Tank [Ann Lee, 1991].txt": "Press 5 to fire, or press 9.\r\n",
    "in/games/Tank [Bo].ch8": chip8(2),
    "in/games/Twin.ch8": chip8(2),
    "in/games/broken.dsk": "EXTENDED CPC DSK File\r\nDisk-Info\r\n",
    "in/manuals/Tank [Bo] - manual.pdf": "%PDF-1.4",
    "in/covers/Tank [Bo].png": PICTURE,
    "in/README.txt": "A collection.",
    "in/more.zip": zipSync({
      "Deep Dive/game.ch8": chip8(3),
      "Deep Dive/readme.md": utf8("# Deep Dive\n\nDive deep."),
      "__MACOSX/._game.ch8": chip8(4),
    }),
  });
  assert.deepEqual(slugs, ["deep-dive", "tank", "tank-bo"]);
  assert.deepEqual([json("tank").author, json("tank").year, json("tank").tags], ["Ann Lee", 1991, [
    "Games",
  ]]);
  assert.match(text("tank/manual.md"), /Press \[\[5\]\] to fire, or press 9\./);
  assert.match(text("deep-dive/manual.md"), /Dive deep/);
  assert.match(report.faults.join(), /^[^,]*broken\.dsk: /);
  assert.match(report.rows().join("\n"), /copies of another file: .*Twin\.ch8/);
  assert.match(report.rows().at(-1), /^Not a game: 2\. Made: 3\. Needs attention: 1\.$/);

  const { game, html } = await publish(join(gamesDir, "tank-bo"));
  assert.deepEqual(game.warnings, []);
  assert.equal(game.downloads.find(({ label }) => label === "Manual").bytes, 8);
  assert.match(html, /<kbd>5<\/kbd>.*<img/s);
  assert.doesNotMatch(html, /fire|collection/);
});

Deno.test("run again, an import adds what is new and changes nothing", async () => {
  const { dir, gamesDir, again } = await imported({ "in/a.ch8": chip8(1), "in/b.ch8": chip8(2) });
  renameSync(join(gamesDir, "a"), join(gamesDir, "renamed"));
  writeFileSync(join(gamesDir, "b/b.ch8"), chip8(5));
  writeFileSync(join(gamesDir, "b/manual.md"), "Mine");
  writeFileSync(join(dir, "in/B [Cy].ch8"), chip8(3));
  const before = filesIn(gamesDir);
  const { made, known } = await again();
  assert.deepEqual([made.map(({ dir }) => dir), known.length], [[join(gamesDir, "b-cy")], 2]);
  const after = filesIn(gamesDir);
  for (const [path, bytes] of Object.entries(before)) assert.deepEqual(after[path], bytes);
});

Deno.test("chip8Archive's lists give titles, credits, options and pictures", async () => {
  const files = {
    "in/programs.json": {
      dig: {
        title: "Dig <Deep>",
        authors: ["Ann"],
        images: ["shot.png"],
        desc: "Dig for gold.",
        event: "Octojam9",
        release: "1 Oct 2022",
        platform: "chip8",
        options: { tickrate: "50", fillColor: "#FFAA00" },
      },
      odd: { title: 7, authors: "Bo", desc: "Press W to jump." },
    },
    "in/authors.json": { Ann: { url: "https://example.org/ann", email: "ann@example.org" } },
    "in/roms/dig.ch8": chip8(1),
    "in/roms/odd.ch8": chip8(2),
    "in/src/dig/shot.png": PICTURE,
    "in/src/dig/Readme.md": "Press `W` to dig.",
  };
  for (const given of ["in", "in/roms"]) {
    const { slugs, json, text } = await imported(files, [given]);
    assert.deepEqual(slugs, ["dig-deep", "odd"]);
    const { title, tagline, year, tags, credits, speed } = json("dig-deep");
    assert.deepEqual([title, tagline, year, tags, speed], ["Dig <Deep>", "Dig for gold.", 2022, [
      "Octojam9",
    ], 50]);
    assert.deepEqual(credits, [{ role: "Author", name: "Ann", url: "https://example.org/ann" }]);
    assert.match(text("dig-deep/manual.md"), /Press \[\[5\\\|\(W\)\]\] to dig.*shot\.png/s);
    assert.match(text("odd/manual.md"), /Press \[\[5\\\|\(W\)\]\] to jump/);
  }
});

Deno.test("an animated picture is shown still, since it might flash, and is kept whole", async () => {
  const buffer = new Uint8Array(200);
  const writer = new GifWriter(buffer, 1, 1, { palette: [0, 0xffffff], loop: 0 });
  for (const colour of [1, 0]) writer.addFrame(0, 0, 1, 1, [colour], { delay: 5 });
  const gif = buffer.slice(0, writer.end());
  const { gamesDir, json, text } = await imported({ "in/a.ch8": chip8(1), "in/a.gif": gif });
  const read = (name) => Deno.readFileSync(join(gamesDir, "a", name));
  const shown = new GifReader(read(text("a/manual.md").match(/!\[.*\]\(<(.+)>\)/)[1]));
  const pixel = [];
  shown.decodeAndBlitFrameRGBA(0, pixel);
  assert.deepEqual([shown.numFrames(), pixel], [1, [255, 255, 255, 255]]);
  assert.deepEqual(read(json("a").downloads.find(({ label }) => label === "Animation").file), gif);
});

Deno.test("a manual says when no instructions came with the game, and only then", async () => {
  const { text } = await imported({
    "in/a.ch8": chip8(1),
    "in/b.ch8": chip8(2),
    "in/b.txt": "Dig for gold.",
  });
  assert.match(text("a/manual.md"), /^## About\n\nNo instructions came/);
  assert.doesNotMatch(text("b/manual.md"), /No instructions/);
});

Deno.test("a lone file takes only what has its name, and a link is never followed", async () => {
  const files = { "in/a.ch8": chip8(1), "in/readme.txt": "Private", "secret.txt": "Private" };
  assert.doesNotMatch((await imported(files, ["in/a.ch8"])).text("a/manual.md"), /Private/);

  const dir = folderOf({ "in/a.ch8": chip8(1), "secret.txt": "Private" });
  symlinkSync(join(dir, "secret.txt"), join(dir, "in/a.txt"));
  await importGames([join(dir, "in")], { gamesDir: join(dir, "games") });
  assert.doesNotMatch(Object.values(filesIn(join(dir, "games"))).join(), /Private/);
});

Deno.test("a poster is of play, and never of a question, an error or a blank", async () => {
  const { json, report, gamesDir } = await imported({
    "in/asks.bas": `10 MODE 1:PRINT "Do you have a green screen? (y/n)"
20 IF UPPER$(INKEY$)<>"N" THEN 20
30 CLS:FOR x=0 TO 600 STEP 40:MOVE x,0:DRAW 640-x,399,1+x MOD 3:NEXT
40 GOTO 40`,
    "in/fails.bas": "10 MODE 1:INK 0,0:GOTO 99",
  });
  assert.match(json("asks").poster.keys[0], /^N@/);
  assert.deepEqual((await publish(join(gamesDir, "asks"))).game.warnings, []);
  assert.equal(json("fails").poster, "title");
  assert.match(report.made[1].notes.join(), /stops: Line does not exist/);
  assert.match((await publish(join(gamesDir, "fails"))).game.warnings.join(), /stops: Line does/);
});

Deno.test("files that load each other are one game, and so are two forms of one", async () => {
  const { compile, toDisc } = await loadFormats("cpc");
  const listing = '10 MODE 1:LOCATE 5,5:PRINT "SOLO"\n20 GOTO 20\n';
  const { slugs, json, gamesDir } = await imported({
    "in/quest/loader.bas": '10 MODE 1:RUN "PART2"\n',
    "in/quest/part2.bas": '10 MODE 1:LOCATE 5,5:PRINT "TWO"\n20 GOTO 20\n',
    "in/solo/solo.bas": listing,
    "in/solo/solo.dsk": toDisc(compile(listing), "SOLO"),
  });
  assert.deepEqual(slugs, ["quest", "solo"]);
  assert.equal((await publish(join(gamesDir, "quest"))).game.media.kind, "disc");
  assert.deepEqual(json("solo").downloads.map(({ format }) => format), [
    "listing",
    "proof",
    "file",
  ]);
});

const listing = (words) => `10 MODE 1:LOCATE 5,5:PRINT "${words}"\n20 GOTO 20\n`;
const disc = (words) => cpcDisc({ "DISC.BAS": listing(words) });

Deno.test("games that share a loader are two games, and each is known again", async () => {
  const loader = '10 MODE 1:RUN "GAME"\n';
  const { dir, gamesDir, again } = await imported({
    "Alpha/disc.bas": loader,
    "Alpha/game.bas": listing("ALPHA"),
    "Beta/disc.bas": loader,
    "Beta/game.bas": listing("BETA"),
  }, ["Alpha"]);
  const beta = () => importGames([join(dir, "Beta")], { gamesDir });
  assert.deepEqual((await beta()).made.map(({ dir }) => basename(dir)), ["beta"]);
  const known = [...(await again()).known, ...(await beta()).known];
  assert.deepEqual(known.map((dir) => basename(dir)), ["alpha", "beta"]);
});

Deno.test("an old readme becomes the manual, and is kept as it came", async () => {
  for (const [encoding, { bytes, words }] of Object.entries(OLD_READMES)) {
    const { report, text, gamesDir } = await imported({ "in/a.ch8": chip8(1), "in/a.txt": bytes });
    assert.ok(text("a/manual.md").includes(words));
    assert.deepEqual(Deno.readFileSync(join(gamesDir, "a/a.txt")), bytes);
    assert.equal(/was read as/.test(report.made[0].notes.join()), encoding !== "utf-16");
  }
});

Deno.test("a catalogue may be in capitals, and in Windows-1252", async () => {
  const list = {
    DIG: { title: "Évitez les fantômes", desc: "Déplacez-vous à gauche et à droite." },
  };
  const { json, text, report } = await imported({
    "in/PROGRAMS.JSON": encode(JSON.stringify(list), "windows-1252"),
    "in/ROMS/dig.ch8": chip8(1),
  }, ["in/ROMS"]);
  assert.match(report.rows().join(), /PROGRAMS\.JSON is not UTF-8, and was read as Windows-1252/);
  assert.equal(json("évitez-les-fantômes").title, list.DIG.title);
  assert.match(text("évitez-les-fantômes/manual.md"), /^## About\n\nDéplacez-vous/);
});

Deno.test("a jam's entries get their own titles and instructions, and no mail address", async () => {
  const { slugs, text, gamesDir, report } = await imported({
    "in/Cave Run/juego.ch8": chip8(1),
    "in/Cave Run/readme.txt": "To compile it, git clone the toolchain and type make\n",
    "in/Cave Run/story.txt": "Press 5 to jump.\n\nBy Ann <ann@example.org>\n",
    "in/entry2/maingame.ch8": chip8(2),
    "in/entry2/docs/title.png": PICTURE,
    "in/entry2/README.md": `# Deep Dive
<!-- bo@example.org -->
## How to compile
Install the assembler.
## Controls
<ul><li>Press <SPACE> or <kbd>5</kbd></li></ul>

Ask [Bo](mailto:bo@example.org). See ![the title
screen](docs/title.png).`,
    "in/Tank Duel/tduel.dsk": disc("TANK"),
    "in/Tank Duel/Makefile": "all:",
    "in/Tank Duel/dsk/loader.bas": listing("LOADER"),
    "in/entry4/blitz.ch8": chip8(4),
    "in/Planes/1943.ch8": chip8(5),
  });
  assert.deepEqual(slugs, ["1943", "blitz", "cave-run", "deep-dive", "tank-duel"]);
  assert.match(report.rows().join("\n"), /source code.*loader\.bas/);
  assert.match(text("cave-run/manual.md"), /^## About\n\nPress \[\[5\]\] to jump\.\n\nBy Ann\n/);
  const { html } = await publish(join(gamesDir, "deep-dive"));
  assert.match(html, /^<section id="controls">.*<li>.*Press &lt;SPACE> or .*<kbd>5<.*Ask Bo/s);
  assert.match(html, /<img[^>]* alt="the title screen"/);
  assert.doesNotMatch(html, /compile|&lt;(ul|!)/);
  assert.doesNotMatch(Object.values(filesIn(gamesDir)).join(), /@example/);
});

Deno.test("a game on several discs is one folder, by its names or by a playlist", async () => {
  const { slugs, json, gamesDir, again } = await imported({
    "in/Cave (1986)(Acme)(Disk 1 of 2).zip": zipSync({ "Cave (Disk 1 of 2).dsk": disc("C1") }),
    "in/Cave (1986)(Acme)(Disk 2 of 2).zip": zipSync({ "Cave (Disk 2 of 2).dsk": disc("C2") }),
    "in/Maze.m3u": "discs/boot.dsk\ndiscs/levels.dsk\n",
    "in/discs/boot.dsk": disc("M1"),
    "in/discs/levels.dsk": disc("M2"),
  });
  assert.deepEqual(slugs, ["cave", "maze"]);
  for (const slug of slugs) {
    assert.equal(json(slug).otherDiscs.length, 1);
    assert.equal((await publish(join(gamesDir, slug))).game.media.discs.length, 2);
  }
  assert.equal((await again()).known.length, 2);
});

Deno.test("a ready game folder is copied as it is, unless it would not build", async () => {
  const folder = (name, files) => filesIn(folderOf(gameFiles(name, files)));
  const good = folder("cave", { "docs/map.png": PICTURE });
  const bad = folder("bad", { "cave.asm": `CLS\n${LOOP}`, "manual.md": "![](gone.png)" });
  const escaping = { "cave/../../escaped.txt": utf8("x"), "cave/.git/config": utf8("x") };
  const { dir, gamesDir, report, again } = await imported({
    "in/cave.zip": zipSync({ ...good, ...escaping }),
    "in/bad.zip": zipSync(bad),
  });
  const { "site.json": _, ...written } = filesIn(gamesDir);
  const isGames = (path) => !/^\.inlay-cache|schema\.json$/.test(path);
  assert.deepEqual(Object.keys(written).filter(isGames), Object.keys(good));
  for (const [path, bytes] of Object.entries(good)) assert.deepEqual(written[path], bytes);
  assert.match(report.faults.join(), /bad\/game\.json: it would not build: manual\.md: row 1/);
  assert.deepEqual((await again()).known, [join(gamesDir, "cave")]);

  const taught = folder("cave", { "game.json": { ...GAME, tagline: "Taught" } });
  writeFileSync(join(dir, "in/cave.zip"), zipSync(taught));
  assert.match((await again()).faults.join(), /cave has the same program: .* --name/);
});

Deno.test("archives and programs that are not read need attention", async () => {
  const { report } = await imported({
    "in/a.ch8": chip8(1),
    "in/a.8o": ": main\n",
    "in/b/b.8o": ": main\n",
    "in/cart.gif": Uint8Array.of(...utf8("GIF89a"), 160, 0, 128, 0),
    "in/more.7z": Uint8Array.of(0x37, 0x7a, 0xbc, 0xaf),
    "in/more.rar": "Rar!\x1a\x07",
  });
  assert.deepEqual(report.faults.map((fault) => basename(fault.split(": ")[0])).sort(), [
    "b.8o",
    "cart.gif",
    "more.7z",
    "more.rar",
  ]);
});
