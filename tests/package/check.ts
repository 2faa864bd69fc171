/**
 * Installs Inlay outside the checkout, from the `npm pack` archive and from a Git URL, and uses it
 * with only Node on the path. Exits with an error if either fails.
 */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import process from "node:process";
import { pathToFileURL } from "node:url";
import { ownPath } from "../../site/root.ts";
import { onPath } from "../support/browser.ts";

const GAMES = ["mines-of-magrathea", "most-dangerous-game", "volt-maze"];
const TOOLS = ["node", "npm", "npx", "git", "sh"];

const scratch = mkdtempSync(join(tmpdir(), "inlay-package-"));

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

function archive() {
  const [{ filename }] = JSON.parse(
    run(ownPath(), "npm", ["pack", "--json", "--pack-destination", scratch]),
  );
  return join(scratch, filename);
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
  const author = [
    "-c",
    "user.name=Inlay",
    "-c",
    "user.email=inlay@example.org",
    "-c",
    "commit.gpgsign=false",
  ];
  for (const args of [["init", "-q"], ["add", "."], [...author, "commit", "-qm", "Package"]]) {
    run(dir, "git", args);
  }
  return `git+${pathToFileURL(dir)}`;
}

function check(name, source, PATH) {
  const dir = folder(name);
  const inlay = (...args) => run(dir, "npx", ["--no", "--", "inlay", ...args], { PATH });
  writeFileSync(join(dir, "package.json"), '{ "private": true }');
  run(dir, "npm", ["install", "--no-audit", "--no-fund", source]);

  assert.match(inlay("--help"), /conformance/);
  inlay("build", "--out", "dist");
  assert.deepEqual(readdirSync(join(dir, "dist/games")).sort(), GAMES);
  const worker = readFileSync(join(dir, "dist/sw.js"), "utf8");
  const urls = [...worker.matchAll(/"url":"([^"]+)"/g)].map(([, url]) => url);
  assert.ok(urls.includes("/play/"));
  assert.deepEqual(urls.filter((url) => !existsSync(join(dir, "dist", url))), []);

  inlay("new", "dist/games/mines-of-magrathea/mines.mgt", "--title", "My Mines");
  inlay("build", "--out", "own");
  assert.match(readFileSync(join(dir, "own/games/my-mines/index.html"), "utf8"), /<h1>My Mines/);
  assert.match(inlay("run", "dist/games/volt-maze/VOLTAGEMAZE.DSK", "--text"), /VOLT MAZE/);
  console.log(`ok: installed from ${name}`);
  return worker;
}

try {
  assert.doesNotMatch(
    readFileSync(ownPath("deno.lock"), "utf8"),
    /https?:/,
    "the lock file names a host",
  );
  const path = pathWithoutDeno();
  const workers = [check("archive", archive(), path), check("git", repository(), path)];
  assert.ok(workers[0] === workers[1], "the two installs built different sites");
} finally {
  rmSync(scratch, { recursive: true });
}
