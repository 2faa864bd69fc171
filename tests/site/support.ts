import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { renderToString } from "preact-render-to-string";
import { loadGame } from "../../site/folder/games.ts";
import { Output } from "../../site/build/output.ts";
import { publishGame } from "../../site/build/publish_game.ts";
import { ownPath } from "../../site/root.ts";
import { ACCENTS } from "../../site/build/theme.ts";
import { tempDir } from "../support/temp_dir.ts";

export const LOOP = "  LD V0, 5\n  LD F, V0\n  DRW V0, V0, 5\nwait:\n  JP wait\n";
export const GAME = {
  title: "Cave Run",
  machine: "vip",
  program: "cave.asm",
  poster: { frames: 3 },
};

/** A new folder of files. An object is written as JSON. */
export function folderOf(files = {}) {
  const dir = tempDir();
  for (const [name, content] of Object.entries(files)) {
    const isRaw = typeof content === "string" || content instanceof Uint8Array;
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    writeFileSync(join(dir, name), isRaw ? content : JSON.stringify(content, null, 2));
  }
  return dir;
}

export function gameFiles(name, files = {}) {
  const all = { "game.json": GAME, "cave.asm": LOOP, "manual.md": "## Keys\n", ...files };
  return Object.fromEntries(
    Object.entries(all).map(([file, content]) => [`${name}/${file}`, content]),
  );
}

export function gameFolder(files) {
  return join(folderOf(gameFiles("cave", files)), "cave");
}

/** One game's part of a build, which needs no bundler. */
export async function publish(dir) {
  const output = new Output("/");
  const game = await publishGame(await loadGame(dir), output, ACCENTS);
  return { game, output, html: renderToString(game.manual) };
}

export function filesIn(dir) {
  const paths = readdirSync(dir, { recursive: true }).filter((path) =>
    statSync(join(dir, path)).isFile()
  );
  return Object.fromEntries(paths.sort().map((path) => [path, readFileSync(join(dir, path))]));
}

function command(cwd, args) {
  return new Deno.Command(Deno.execPath(), {
    args: ["run", "-A", ownPath("main.ts"), ...args],
    cwd,
    stdout: "piped",
    stderr: "piped",
  });
}

export async function inlayIn(cwd, ...args) {
  const { code, stdout, stderr } = await command(cwd, args).output();
  return {
    code,
    stdout: new TextDecoder().decode(stdout),
    stderr: new TextDecoder().decode(stderr),
  };
}

/** Starts `serve` or `dev`, and waits for its address. */
export async function startServer(cwd, ...args) {
  const child = command(cwd, args).spawn();
  const complaints = new Response(child.stderr).text();
  let stopped;
  const stop = () => stopped ??= (child.kill(), child.status.then(() => complaints));
  let printed = "";
  for await (const bytes of child.stdout.values({ preventCancel: true })) {
    printed += new TextDecoder().decode(bytes);
    const [url] = printed.match(/http:\S+(?= )/) ?? [];
    if (url) return { url, stop };
  }
  throw new Error(await complaints);
}
