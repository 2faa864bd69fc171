/** Writes a built site. It never deletes or overwrites a file that an earlier build did not write. */

import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { InputError } from "../../emu/errors.ts";
import type { Output, OutputFile } from "./output.ts";
import { aboutFile, isWithin } from "../folder/read_file.ts";
import { writeAtomically } from "./write_atomically.ts";

/** The file that lists what a build wrote, so that the next build removes only those files. */
const LEDGER = ".inlay-files";
/** Matches the files that an owner keeps beside a site for its web host. */
const HOST_FILE = /^(\..*|CNAME|_headers|_redirects|robots\.txt)$/;

/** Refuses a folder that holds the sources, or in which the site would mix with other work. */
export function checkDestination(dir: string, gamesDir: string): void {
  aboutFile(`--out ${dir}`, () => {
    const [out, games] = [realPath(dir), realPath(gamesDir)];
    if (isWithin(out, games)) throw new InputError("holds the games; choose a folder of its own");
    for (let folder = out; isWithin(games, folder); folder = dirname(folder)) {
      if (existsSync(join(folder, "game.json"))) throw new InputError("is inside a game's folder");
    }
    if (!existsSync(out) || existsSync(join(out, LEDGER))) return;
    if (!statSync(out).isDirectory()) throw new InputError("is a file, not a folder");
    const other = readdirSync(out).find((name) => !HOST_FILE.test(name));
    if (other) {
      throw new InputError(`holds ${other}, which Inlay did not make; choose an empty folder`);
    }
  });
}

/** Resolves symbolic links in a path that may not exist yet. */
function realPath(path: string): string {
  const whole = resolve(path);
  return existsSync(whole) ? realpathSync(whole) : join(realPath(dirname(whole)), basename(whole));
}

export function writeOutput(output: Output, dir: string): void {
  const ledger = join(dir, LEDGER);
  const ours = new Set(existsSync(ledger) ? readFileSync(ledger, "utf8").split("\n") : []);
  const files = new Map(output.sorted());
  const isInTheWay = ([path, { bytes }]: [string, OutputFile]): boolean =>
    !ours.has(path) && existsSync(join(dir, path)) && !holds(join(dir, path), bytes);
  const [foreign] = aboutFile(dir, () => [...files].find(isInTheWay)) ?? [];
  if (foreign) {
    throw new InputError(
      `${join(dir, foreign)} was not made by Inlay; move it or choose another --out`,
    );
  }
  aboutFile(dir, () => {
    mkdirSync(dir, { recursive: true });
    // The ledger is written before the files as well as after, so that the next build can clean up
    // after an interrupted build.
    writeAtomically(ledger, [...new Set([...ours, ...files.keys()])].join("\n"));
    for (const path of ours) if (path && !files.has(path)) remove(resolve(dir), resolve(dir, path));
    // An unchanged file is not rewritten, so that it keeps the modification time that web hosts and
    // rsync use.
    for (const [path, { bytes }] of files) {
      if (holds(join(dir, path), bytes)) continue;
      mkdirSync(dirname(join(dir, path)), { recursive: true });
      writeFileSync(join(dir, path), bytes);
    }
    writeAtomically(ledger, [...files.keys()].join("\n"));
  });
}

function holds(path: string, bytes: Uint8Array): boolean {
  return existsSync(path) && readFileSync(path).equals(bytes);
}

function remove(root: string, path: string): void {
  if (path === root || !isWithin(root, path)) return;
  rmSync(path, { force: true });
  try {
    for (let folder = dirname(path); folder !== root; folder = dirname(folder)) rmdirSync(folder);
  } catch {
    // `rmdirSync` throws at the first folder that is not empty, which ends the clean-up.
  }
}
