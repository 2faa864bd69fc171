import { existsSync, mkdirSync, readFileSync, rmdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve, sep } from "node:path";
import { InputError } from "../emu/errors.ts";
import type { Output } from "./output.ts";
import { aboutFile } from "./read_file.ts";

/** Lists what a build wrote, so that the next one removes only that. */
const LEDGER = ".inlay-files";

/** Never deletes or overwrites a file that an earlier build did not write. */
export function writeOutput({ files }: Output, dir: string): void {
  const ledger = join(dir, LEDGER);
  const ours = new Set(existsSync(ledger) ? readFileSync(ledger, "utf8").split("\n") : []);
  const foreign = [...files.keys()].find((path) => !ours.has(path) && existsSync(join(dir, path)));
  if (foreign) {
    throw new InputError(
      `${join(dir, foreign)} was not made by Inlay; move it or choose another --out`,
    );
  }
  aboutFile(dir, () => {
    mkdirSync(dir, { recursive: true });
    // Written first too, so that a build that is interrupted can still be replaced.
    writeFileSync(ledger, [...new Set([...ours, ...files.keys()])].join("\n"));
    for (const [path, { bytes }] of files) {
      mkdirSync(dirname(join(dir, path)), { recursive: true });
      writeFileSync(join(dir, path), bytes);
    }
    for (const path of ours) if (!files.has(path)) remove(resolve(dir), resolve(dir, path));
    writeFileSync(ledger, [...files.keys()].join("\n"));
  });
}

function remove(root: string, path: string): void {
  if (!path.startsWith(root + sep)) return;
  rmSync(path, { force: true });
  try {
    for (let folder = dirname(path); folder !== root; folder = dirname(folder)) rmdirSync(folder);
  } catch {
    // The first folder that still holds something stays.
  }
}
