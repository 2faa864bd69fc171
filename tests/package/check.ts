/**
 * Installs Inlay outside the checkout, from the `npm pack` archive and from a Git URL, and uses it
 * as docs/publishing.md says, with only Node on the path. Exits with an error if either fails.
 */

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { once } from "node:events";
import process from "node:process";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { ownPath } from "../../site/root.ts";
import { eventually } from "../engines/engine.ts";
import { onPath } from "../support/browser.ts";
import { removeTempDirs, tempDir } from "../support/temp_dir.ts";

const GAMES = ["mines-of-magrathea", "most-dangerous-game", "volt-maze"];
const LISTING = '10 MODE 1:INK 1,24:PRINT "CAVE"\n20 GOTO 20\n';
const TOOLS = ["node", "npm", "npx", "git", "sh", "bash", "mkdir", "cp"];

const scratch = tempDir();
const PATH = pathWithoutDeno();

function run(cwd, command, args, env = {}) {
  return execFileSync(onPath(command), args, {
    cwd,
    env: { ...process.env, ...env },
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
  });
}

function folder(name) {
  mkdirSync(join(scratch, name));
  return join(scratch, name);
}

function pathWithoutDeno() {
  const dir = folder("bin");
  for (const tool of TOOLS) {
    symlinkSync(onPath(tool) ?? assert.fail(`${tool} is needed`), join(dir, tool));
  }
  return dir;
}

function commitAll(dir) {
  const author = ["user.name=Inlay", "user.email=inlay@example.org", "commit.gpgsign=false"];
  const commit = [...author.flatMap((each) => ["-c", each]), "commit", "-qm", "Files"];
  for (const args of [["init", "-qb", "main"], ["add", "."], commit]) run(dir, "git", args);
}

/** A repository of the files as they are now, committed or not. */
function repository() {
  const dir = folder("repository");
  const paths = run(ownPath(), "git", [
    "ls-files",
    "-z",
    "--cached",
    "--others",
    "--exclude-standard",
  ]);
  for (const path of paths.split("\0").filter((path) => path && existsSync(ownPath(path)))) {
    cpSync(ownPath(path), join(dir, path));
  }
  commitAll(dir);
  return `git+${pathToFileURL(dir)}`;
}

const inlayIn = (dir) => (...args) => run(dir, "npx", ["--no", "--", "inlay", ...args], { PATH });

function documented(language) {
  const docs = readFileSync(ownPath("docs/publishing.md"), "utf8");
  return docs.split(`\`\`\`${language}\n`)[1].split("```")[0];
}

/** Gives the site's folder, with the checkout and its archive gone. */
function installAsDocumented() {
  const checkout = folder("inlay");
  run(ownPath(), "npm", ["pack", "--silent", "--pack-destination", checkout]);
  writeFileSync(join(scratch, "cave-run.bas"), LISTING);
  run(scratch, "bash", ["-ec", documented("sh")], { PATH });
  rmSync(checkout, { recursive: true });
  return join(scratch, "my-site");
}

/** Runs the workflow's commands in a fresh clone, after a change that its author never built. */
function checkWorkflow(site) {
  const editions = "games/cave-run/editions/";
  const program = readdirSync(join(site, "games/cave-run")).find((name) => name.endsWith(".bas"));
  writeFileSync(join(site, "games/cave-run", program), LISTING.replace("CAVE", "GROTTO"));
  commitAll(site);
  run(scratch, "git", ["clone", "-q", "--bare", site, "remote"]);
  run(scratch, "git", [
    "clone",
    "-q",
    "--depth=1",
    pathToFileURL(join(scratch, "remote")).href,
    "runner",
  ]);
  const steps = [...documented("yaml").matchAll(/\brun: (?:\|((?:\n {10}.+)+)|(.+))/g)].map((
    [, block, line],
  ) => block ?? line);
  const env = { PATH, SITE_URL: "https://example.org/my-site" };
  // The last step again, when there is nothing to commit.
  for (const step of [...steps, steps.at(-1)]) {
    run(join(scratch, "runner"), "bash", ["-ec", step], env);
  }
  const kept = run(join(scratch, "remote"), "git", ["ls-tree", "--name-only", "main", editions]);
  assert.deepEqual(kept.match(/\d(?=-\w+\.json)/g), ["1", "2"]);
  assert.ok(existsSync(join(scratch, "runner/dist/games/cave-run/index.html")));
  console.log("ok: the Pages workflow");
}

function installFromGit() {
  const dir = folder("git");
  writeFileSync(join(dir, "package.json"), '{ "private": true }');
  run(dir, "npm", ["install", "--no-audit", "--no-fund", repository()]);
  return dir;
}

/** Builds Inlay's own games, and gives the worker, which names every file. */
function checkBuild(dir) {
  inlayIn(dir)("build", "--games", "node_modules/inlay/games", "--out", "three");
  assert.deepEqual(readdirSync(join(dir, "three/games")).sort(), GAMES);
  const worker = readFileSync(join(dir, "three/sw.js"), "utf8");
  const urls = [...worker.matchAll(/"url":"([^"]+)"/g)].map(([, url]) => url);
  assert.ok(urls.includes("./play/"));
  assert.deepEqual(urls.filter((url) => !existsSync(join(dir, "three", url))), []);
  return worker;
}

async function checkServer(dir, command) {
  const args = ["node_modules/.bin/inlay", command, "--port", "0"];
  const child = spawn(onPath("node"), args, {
    cwd: dir,
    env: { PATH },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(child, "exit");
  try {
    let printed = "";
    await Promise.race([
      new Promise((ready) =>
        child.stdout.on("data", (text) => /http:\S+ /.test(printed += text) && ready())
      ),
      exited.then(() => assert.fail(`${command} ended: ${printed}`)),
    ]);
    const page = `${printed.match(/http:\S+/)[0]}games/cave-run/`;
    await eventually(
      `${command} to serve the game`,
      async () => /<h1>Cave/i.test(await (await fetch(page)).text()),
    );
  } finally {
    child.kill();
    await exited;
  }
}

/** One case of each kind: a NOP in both of the Z80's formats, and a listing. */
function conformanceCases() {
  const dir = folder("cases");
  const zeros = "0000 ".repeat(11);
  const registers = "sp a b c d e f h l i r ei wz ix iy af_ bc_ de_ hl_ im p q iff1 iff2 pc".split(
    " ",
  );
  const initial = { ...Object.fromEntries(registers.map((name) => [name, 0])), ram: [[0, 0]] };
  const step = { name: "00", initial, final: { ...initial, pc: 1, r: 1 }, cycles: 4 };
  const files = {
    "z80/fuse/tests.in": `00\n${zeros}0000\n00 00 0 0 0 0 1\n0000 00 -1\n-1\n`,
    "z80/fuse/tests.expected":
      `00\n    0 MC 0000\n    4 MR 0000 00\n${zeros}0001\n00 01 0 0 0 0 4\n`,
    "z80/single-step.jsonl.gz": gzipSync(JSON.stringify(step)),
    "cpc/cases.jsonl": JSON.stringify({
      id: "a",
      program: LISTING,
      frames: 20,
      contains: ["CAVE"],
    }),
  };
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), content);
  }
  return dir;
}

async function checkEveryCommand(dir) {
  const inlay = inlayIn(dir);
  const checks = {
    new() {
      inlay("new", "three/games/mines-of-magrathea/mines.mgt", "--title", "My Mines");
      assert.ok(existsSync(join(dir, "games/my-mines/game.json")));
    },
    dev: () => checkServer(dir, "dev"),
    build() {
      inlay("build", "--portable", "--games", "games/my-mines", "--out", "own");
      assert.match(readFileSync(join(dir, "own/index.html"), "utf8"), /<h1>My Mines/);
    },
    serve: () => checkServer(dir, "serve"),
    schema: () => assert.ok(JSON.parse(inlay("schema", "game")).properties.title),
    run: () =>
      assert.match(inlay("run", "three/games/volt-maze/VOLTAGEMAZE.DSK", "--text"), /VOLT MAZE/),
    find() {
      writeFileSync(join(dir, "points.bas"), "10 MODE 1:points=1234\n20 GOTO 20\n");
      const [likeliest] = JSON.parse(inlay("find", "points.bas", "--machine=cpc", "--saw=1234@50"));
      assert.deepEqual(likeliest, { variable: "points" });
    },
    proof: () => assert.match(inlay("proof", "../cave-run.bas"), /PRINT/),
    conformance: () =>
      assert.match(inlay("conformance", conformanceCases()), /^3 passed, 0 failed/),
  };
  assert.deepEqual(inlay("--help").match(/(?<=^ {2})\w+/gm), Object.keys(checks));
  for (const check of Object.values(checks)) await check();
  console.log("ok: every command");
}

try {
  assert.doesNotMatch(
    readFileSync(ownPath("deno.lock"), "utf8"),
    /https?:/,
    "the lock file names a host",
  );
  const site = installAsDocumented();
  checkWorkflow(site);
  assert.ok(
    checkBuild(site) === checkBuild(installFromGit()),
    "the two installs built different sites",
  );
  await checkEveryCommand(site);
} finally {
  removeTempDirs();
}
