import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { zipSync } from "fflate";
import { loadFormats } from "../../emu/load.ts";
import { openPort } from "../../site/cli/hosting.ts";
import { readSiteOptions } from "../../site/cli/site_options.ts";
import { LOOPBACK } from "../../site/dev/serve.ts";
import { filesIn, folderOf, GAME, gameFiles, inlayIn, startServer } from "./support.ts";

const STEER =
  '10 MODE 1:PRINT "GO"\r\n20 k$=UPPER$(INKEY$):IF k$="Q" OR k$="A" OR k$="O" OR k$="P" OR k$=" " THEN PRINT k$\r\n30 GOTO 20\r\n';

Deno.test("every command is listed and has help", async () => {
  const dir = folderOf();
  const commands = (await inlayIn(dir, "--help")).stdout.match(/(?<=^ {2})\w+/gm);
  assert.deepEqual(commands.slice(0, 6), ["new", "dev", "build", "serve", "schema", "run"]);
  for (const name of commands.slice(0, 6)) {
    const { code, stdout } = await inlayIn(dir, name, "--help");
    assert.equal(code, 0);
    assert.match(stdout, new RegExp(`Usage: inlay ${name}`));
  }
});

Deno.test("bad input gives one line and exit code 2, and writes nothing", async () => {
  const dir = folderOf({
    ...gameFiles("games/a\x1b[2Jb", { "game.json": { ...GAME, machine: 1 } }),
    "photo.png": "\x89PNG\r\n\x1a\n",
  });
  for (
    const [args, reason] of [
      [["bild"], /no command "bild"/],
      [["build", "--outt", "x"], /Unknown option '--outt'/],
      [["build"], /games\/a \[2Jb\/game\.json: machine: /],
      [["build", "--out", "."], /--out \.: holds the games/],
      [["serve", "--port", "70000"], /--port takes a whole number/],
      [["dev", "--games", "gone"], /gone: no such file/],
      [["new"], /FILE is missing/],
      [["new", "photo.png"], /photo\.png: /],
    ]
  ) {
    const { code, stderr } = await inlayIn(dir, ...args);
    assert.equal(code, 2, stderr);
    assert.match(stderr, /^inlay: .*\n$/);
    assert.match(stderr, reason);
  }
  assert.deepEqual(readdirSync(dir).sort(), ["games", "photo.png"]);
});

Deno.test("--base and --origin are put in one form, or refused", () => {
  const read = (values) => {
    const { origin, base } = readSiteOptions(values);
    return `${origin} ${base}`;
  };
  assert.equal(read({}), " /");
  assert.equal(read({ base: "" }), " /");
  assert.equal(read({ base: "a/b" }), " /a/b/");
  assert.equal(read({ origin: "https://Me.example.org/jam" }), "https://me.example.org /jam/");
  assert.equal(
    read({ origin: "https://example.org/", base: "/jam/" }),
    "https://example.org /jam/",
  );
  for (const base of ["../a", "./", "/a b/", "/a?b", '/"/', "C:/Git/sub"]) {
    assert.throws(() => read({ base }), /--base: /);
  }
  for (
    const origin of [
      "example.org",
      "ftp://example.org",
      "https://a:b@example.org",
      "https://example.org/?a",
    ]
  ) {
    assert.throws(() => read({ origin }), /--origin takes a URL/);
  }
  assert.throws(() => read({ base: "https://example.org/" }), /to --origin/);
  assert.throws(
    () => read({ origin: "https://example.org/a/", base: "b" }),
    /ends in \/a\/ but --base is \/b\//,
  );
});

Deno.test("a port in use is passed over, or named if it was asked for", async () => {
  const open = (ports) => openPort(createServer(), "/", { host: LOOPBACK, ports });
  const first = await open([0]);
  const taken = Number(new URL(first.url).port);
  await assert.rejects(open([taken]), new RegExp(`port ${taken} is in use`));
  const second = await open([taken, 0]);
  assert.notEqual(second.url, first.url);
  await Promise.all([first.close(), second.close()]);
});

Deno.test("new makes games for all three machines, which serve then shows as a host would", async () => {
  const { compile, toDisc } = await loadFormats("sam");
  const dir = folderOf({
    "cave_run [1984].TXT": STEER,
    "Pong.ch8": Uint8Array.of(
      0x60,
      1,
      0xe0,
      0xa1,
      0xd0,
      0x05,
      0x60,
      4,
      0xe0,
      0xa1,
      0x00,
      0xe0,
      0x12,
      0x00,
    ),
    "disc.zip": zipSync({
      "readme.txt": new TextEncoder().encode("Have fun"),
      "Orbit.mgt": toDisc(compile("10 CIRCLE 99,80,50: PAUSE"), "ORBIT"),
    }),
  });
  for (
    const args of [["cave_run [1984].TXT"], ["Pong.ch8", "--title", "../Ping & Pong"], ["disc.zip"]]
  ) {
    const { code, stderr } = await inlayIn(dir, "new", ...args);
    assert.equal(code, 0, stderr);
  }
  const made = filesIn(join(dir, "games"));
  const json = (name) => JSON.parse(made[`${name}/game.json`]);
  assert.deepEqual(
    Object.keys(made).filter((path) => path.startsWith("cave-run/")),
    ["cave-run.bas", "game.json", "manual.md"].map((name) => `cave-run/${name}`),
  );
  assert.equal(String(made["cave-run/cave-run.bas"]), STEER);
  assert.deepEqual(json("cave-run").pads.main, {
    directions: { up: "Q", down: "A", left: "O", right: "P" },
    buttons: [{ key: "SPACE", label: "Space" }],
    grows: true,
  });
  assert.deepEqual(json("ping-pong").pads.main.buttons.map(({ key }) => key), ["1", "4"]);
  assert.deepEqual([json("orbit").machine, json("orbit").program], ["sam", "orbit.mgt"]);
  assert.ok(join("orbit", json("orbit").$schema) in made);

  const again = await inlayIn(dir, "new", "Pong.ch8", "--name", "Orbit");
  assert.match(again.stderr, /games\/orbit is already there/);
  assert.deepEqual(filesIn(join(dir, "games")), made);

  const server = await startServer(dir, "serve", "--port", "0", "--base", "jam");
  try {
    const get = async (path) => {
      const response = await fetch(new URL(path, server.url));
      return {
        status: response.status,
        url: response.url,
        type: response.headers.get("content-type"),
        text: await response.text(),
      };
    };
    assert.match((await get("/")).text, /<title>My games.*Cave Run/s);
    assert.equal((await get("games/orbit?a=1")).url, `${server.url}games/orbit/`);
    assert.equal((await get("games/cave-run/cave-run.bas")).text, STEER);
    assert.equal((await get("sw.js")).type, "text/javascript");
    assert.equal((await get("game.schema.json")).text, String(made["game.schema.json"]));
    for (const path of ["nothing", "%E0", "..%2Fmain.ts", "/elsewhere/index.html"]) {
      assert.equal((await get(path)).status, 404);
    }
  } finally {
    assert.equal((await server.stop()).replace(/\d of 3 games\n/g, ""), "");
  }
});
