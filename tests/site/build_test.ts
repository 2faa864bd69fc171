import assert from "node:assert/strict";
import { cpSync, existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { brotliDecompressSync } from "node:zlib";
import { unzipSync } from "fflate";
import sharp from "sharp";
import { addBrotliCopies } from "../../site/build/brotli.ts";
import { buildSite } from "../../site/build/build.tsx";
import { stopBundler } from "../../site/build/bundle.ts";
import { closureOf } from "../../site/build/chunk_groups.ts";
import { BOOT, coreFor, GAME_APP, PLAY_APP } from "../../site/build/start_modules.ts";
import { makeShell } from "../../site/build/shell.ts";
import { MACHINE_IDS } from "../../emu/machines.ts";
import { findGames } from "../../site/build/collection.ts";
import { NO_MEMO, openOwnMemo } from "../../site/build/memo.ts";
import { Output, PORTABLE } from "../../site/build/output.ts";
import { measurePicture } from "../../site/build/pictures.ts";
import { ownPath } from "../../site/root.ts";
import { checkDestination, writeOutput } from "../../site/build/write_output.ts";
import { generateGames } from "../support/generate_games.ts";
import { ownSite } from "../support/pages.ts";
import { filesIn, folderOf, GAME, gameFiles } from "./support.ts";
import { noiseBytes } from "../support/noise.ts";

const ownMemo = openOwnMemo();

async function build(gamesDir, options = {}) {
  const output = await buildSite({ gamesDir, base: "/", origin: "", ownMemo, ...options }).finally(
    stopBundler,
  );
  const text = (path) => new TextDecoder().decode(output.files.get(path).bytes);
  return Object.assign(output, { text });
}

function outputOf(files) {
  const output = new Output("/");
  for (const [path, text] of Object.entries(files)) output.add(path, text);
  return output;
}

Deno.test("the same games give the same bytes, from another folder and with nothing remembered", async () => {
  const first = filesIn(await ownSite());
  const dir = folderOf();
  cpSync(ownPath("games"), join(dir, "games"), { recursive: true });
  writeOutput(await build(join(dir, "games"), { ownMemo: NO_MEMO }), join(dir, "dist"));
  const second = filesIn(join(dir, "dist"));
  assert.deepEqual(Object.keys(second), Object.keys(first));
  assert.deepEqual(Object.keys(first).filter((path) => !first[path].equals(second[path])), []);
});

Deno.test("the owner's title and colours are used, and everybody's words stay text", async () => {
  const nasty = `</script></title><img src=x>"'&`;
  const game = {
    ...GAME,
    title: nasty,
    tagline: nasty,
    notice: nasty,
    credits: [{ role: nasty, name: nasty }],
  };
  const warnings = [];
  const { files, text } = await build(
    folderOf({
      "site.json": {
        title: "Jam <1>",
        colours: { site: "#123456", vip: "#00aa00" },
        order: ["constructor", "gone"],
      },
      ...gameFiles("My Game #2 (100%)", { "game.json": game }),
      ...gameFiles("constructor"),
      "draft/game.json.txt": "{}",
    }),
    { base: "/sub/", origin: "https://example.org", warn: (message) => warnings.push(message) },
  );
  const page = text("games/my-game-2-100/index.html");
  assert.match(page, /:root\{--accent:#123456.*\[data-machine=vip\]\{--accent:#00aa00/);
  assert.match(page, /rel="canonical" href="https:\/\/example.org\/sub\/games\/my-game-2-100\/"/);
  assert.equal(
    JSON.parse(page.match(/id="page-data">(.*?)<\/script>/)[1]).playing.game.title,
    nasty,
  );
  assert.equal(JSON.parse(text("manifest.webmanifest")).name, "Jam <1>");
  assert.deepEqual(text("index.html").match(/(?<=href="\/sub\/games\/)[^/]+/g), [
    "constructor",
    "my-game-2-100",
  ]);
  for (const path of [...files.keys()].filter((path) => path.endsWith(".html"))) {
    assert.doesNotMatch(text(path), /<img src=x|Jam <1>/, path);
    for (const [, url] of text(path).matchAll(/(?:href|src)="(\/[^"]*)"/g)) {
      assert.ok(
        files.has(url.replace(/^\/sub\//, "").replace(/(?<=^|\/)$/, "index.html")),
        `${path}: ${url}`,
      );
    }
  }
  assert.match(
    warnings.join("\n"),
    /draft is left out: it has game\.json\.txt[^]*order\.1: there is no game "gone"/,
  );
});

Deno.test("folders that would share a page, and a folder with no games, are refused", () => {
  assert.throws(
    () => findGames(folderOf({ ...gameFiles("Cave Run"), ...gameFiles("CAVE-run") })),
    /would both be games\/cave-run\//,
  );
  assert.throws(() => findGames(folderOf()), /no folder here holds a game\.json/);
});

Deno.test("a game's page does not grow with the collection", async () => {
  const sizes = [];
  for (const count of [13, 30]) {
    const dir = folderOf();
    generateGames(dir, count);
    sizes.push((await build(dir)).files.get("games/game-2/index.html").bytes.length);
  }
  assert.equal(sizes[0], sizes[1]);
});

Deno.test("a build replaces its own files and no others", () => {
  const dir = folderOf({ CNAME: "example.org" });
  writeOutput(
    outputOf({ "index.html": "1", "same.txt": "same", "games/old/index.html": "old" }),
    dir,
  );
  const { mtimeMs } = statSync(join(dir, "same.txt"));
  writeFileSync(join(dir, "mine.txt"), "mine");
  writeOutput(outputOf({ "index.html": "2", "same.txt": "same" }), dir);
  assert.deepEqual(Object.keys(filesIn(dir)), [
    ".inlay-files",
    "CNAME",
    "index.html",
    "mine.txt",
    "same.txt",
  ]);
  assert.ok(!existsSync(join(dir, "games")));
  assert.equal(statSync(join(dir, "same.txt")).mtimeMs, mtimeMs);

  assert.throws(
    () => writeOutput(outputOf({ "index.html": "3", "mine.txt": "theirs" }), dir),
    /mine\.txt was not made by Inlay/,
  );
  assert.equal(readFileSync(join(dir, "index.html"), "utf8"), "2");

  const outer = folderOf({ "keep.txt": "keep", "out/.inlay-files": "../keep.txt" });
  writeOutput(outputOf({ "index.html": "1" }), join(outer, "out"));
  assert.ok(existsSync(join(outer, "keep.txt")));
});

Deno.test("an unsafe --out is refused", () => {
  const dir = folderOf({
    ...gameFiles("games/cave"),
    "letters/a.txt": "a",
    "pages/CNAME": "a",
    "pages/.git": "a",
  });
  const check = (out) => checkDestination(join(dir, out), join(dir, "games"));
  assert.throws(() => check("."), /holds the games/);
  assert.throws(() => check("games"), /holds the games/);
  assert.throws(() => check("games/cave/dist"), /inside a game's folder/);
  assert.throws(() => check("letters"), /holds a\.txt, which Inlay did not make/);
  assert.throws(() => check("letters/a.txt"), /is a file/);
  for (const out of ["dist", "pages", "games/dist"]) check(out);
});

Deno.test("licences.txt names what is bundled, however indirectly, and no build tool", async () => {
  const text = readFileSync(join(await ownSite(), "licences.txt"), "utf8");
  const names = text.match(/(?<=^-{72}\n\n).+/gm);
  for (
    const name of [
      "@fontsource/barlow-condensed",
      "@preact/signals-core",
      "fossil-delta",
      "omggif",
      "workbox-core",
    ]
  ) {
    assert.ok(names.includes(name), name);
  }
  assert.ok(!names.includes("esbuild"));
});

Deno.test("every URL in a portable site leads to one of its files, from wherever it is", async () => {
  const dir = folderOf({ ...gameFiles("cave"), ...gameFiles("pit") });
  const { files, text } = await build(dir, { base: PORTABLE });
  const root = "https://example.org/any/where/";
  for (
    const path of [...files.keys()].filter((path) => /\.(html|webmanifest|css|js)$/.test(path))
  ) {
    assert.ok(!text(path).includes(PORTABLE), path);
    if (!/\.(html|webmanifest)$/.test(path)) continue;
    const urls = text(path).match(/(?<=")\.{0,2}\/[\w./-]*\.\w+(?=")/g);
    for (const url of urls) {
      assert.ok(files.has(new URL(url, root + path).href.replace(root, "")), `${path}: ${url}`);
    }
  }
  assert.match(text("index.html"), /href="\.\/games\/pit\/index\.html"/);
});

Deno.test("a one-game build uses its collection's site.json", async () => {
  const dir = folderOf({
    "site.json": { title: "Jam", colours: { vip: "#00aa00" }, order: ["pit", "cave"] },
    ...gameFiles("cave"),
    ...gameFiles("pit"),
  });
  const { text } = await build(join(dir, "cave"), { base: PORTABLE, warn: assert.fail });
  assert.match(text("index.html"), /<title>[^<]* · Jam<[^]*--accent:#00aa00/);
  writeFileSync(join(dir, "cave/site.json"), '{ "title": "Alone" }');
  assert.match((await build(join(dir, "cave"))).text("index.html"), /<title>Alone/);
});

Deno.test("a zip of more files than itch.io takes is warned of, and one that fits is not", async () => {
  const downloads = (count) =>
    Array.from({ length: count }, (_, index) => ({
      file: `${index}.ch8`,
      format: "program",
      label: "Program",
    }));
  const zipOf = async (count) => {
    const warnings = [];
    const dir = folderOf(
      gameFiles("cave", { "game.json": { ...GAME, downloads: downloads(count) } }),
    );
    const { files } = await build(dir, { base: PORTABLE, warn: (text) => warnings.push(text) });
    return { warnings, names: Object.keys(unzipSync(files.get("site.zip").bytes)) };
  };
  const { names } = await zipOf(0);
  assert.deepEqual(names.filter((name) => name.includes("card")), []);
  assert.deepEqual((await zipOf(1000 - names.length)).warnings, []);
  assert.match((await zipOf(1001 - names.length)).warnings.join(), /holds 1001 files/);
});

Deno.test("heavy pictures are scaled down, upright, and light ones are left alone", async () => {
  const noise = (width, height, channels) =>
    sharp(noiseBytes(width * height * channels), { raw: { width, height, channels } });
  const light = await noise(40, 30, 3).png().toBuffer();
  const dir = folderOf(gameFiles("cave", {
    "game.json": { ...GAME, poster: "cover.jpg" },
    "manual.md": "![A map](map.png) ![A key](key.png)\n",
    "cover.jpg": await noise(2400, 1200, 3).withMetadata({ orientation: 6 }).jpeg().toBuffer(),
    "map.png": await noise(2000, 100, 4).png().toBuffer(),
    "key.png": light,
  }));
  const { files, text } = await build(dir);
  const published = (stem) => {
    const paths = [...files.keys()].filter((path) => path.startsWith(`assets/${stem}-`));
    assert.equal(paths.length, 1);
    assert.ok(text("games/cave/index.html").includes(`src="/${paths[0]}"`));
    return files.get(paths[0]).bytes;
  };
  const shapeOf = (stem) => {
    const { type, width, height } = measurePicture(published(stem));
    return [type, width, height];
  };
  assert.deepEqual(shapeOf("cover"), ["jpg", 600, 1200]);
  assert.deepEqual(shapeOf("map"), ["webp", 1600, 80]);
  assert.ok(light.equals(published("key")));
  assert.match(text("games/cave/index.html"), /og:image:width" content="600"/);
});

Deno.test("a game's earlier addresses reach the pages, and no two games may claim one", async () => {
  const warnings = [];
  const buildWith = (cave, pit = []) =>
    build(
      folderOf({
        ...gameFiles("cave", { "game.json": { ...GAME, formerly: cave } }),
        ...gameFiles("pit", { "game.json": { ...GAME, formerly: pit } }),
      }),
      { warn: (message) => warnings.push(message) },
    );
  const { files, text } = await buildWith(["My Grotto", "../hole", "Cave"]);
  assert.match(text("games/cave/index.html"), /"formerIds":\["my-grotto","hole","Cave"\]/);
  assert.match(text("index.html"), /data-former-ids="my-grotto hole Cave"/);
  assert.match(text("games/hole/embed/index.html"), /<a href="\/games\/cave\/embed\/"/);
  assert.ok(!files.has("games/Cave/index.html"));
  assert.match(warnings.join(), /saves follow from games\/Cave\/ but links do not/);

  await assert.rejects(buildWith(["cave"]), /formerly\.0: games\/cave\/ is this game's present/);
  await assert.rejects(buildWith(["old", "PIT"]), /formerly\.1: games\/PIT\/ belongs to .*pit/);
  await assert.rejects(
    buildWith(["old"], ["old"]),
    /pit.game\.json: formerly\.0: .* belongs to .*cave/,
  );
});

Deno.test("Brotli copies unpack to their pages and scripts, and downloads get none", async () => {
  const text = "10 PRINT 1\n".repeat(50);
  const copied = ["assets/a.js", "games/cave/index.html"];
  const output = outputOf({
    ...Object.fromEntries([...copied, "games/cave/a.txt", "a.png"].map((path) => [path, text])),
    "tiny.css": "a",
  });
  await addBrotliCopies(output);
  const copies = output.sorted().filter(([path]) => path.endsWith(".br"));
  assert.deepEqual(copies.map(([path]) => path), copied.map((path) => `${path}.br`));
  for (const [, { bytes }] of copies) assert.equal(String(brotliDecompressSync(bytes)), text);
});

Deno.test("a first load holds no library but Preact and the store's, and no module twice", async () => {
  const { chunks } = await makeShell(ownMemo).finally(stopBundler);
  const first = [BOOT, GAME_APP, PLAY_APP, ...MACHINE_IDS.map((machine) => coreFor(machine))];
  const loaded = closureOf(
    chunks.filter(({ entry }) => first.includes(entry)),
    ({ imports }) => chunks.filter(({ path }) => imports.includes(path)),
  );
  const libraries = [...loaded].flatMap(({ sources }) => sources)
    .flatMap((source) => source.match(/.*node_modules\/([^/]+)/)?.[1] ?? []);
  assert.deepEqual([...new Set(libraries)].sort(), ["@preact", "idb-keyval", "preact"]);
  const sources = chunks.flatMap(({ sources }) => sources);
  assert.equal(new Set(sources).size, sources.length);
});
