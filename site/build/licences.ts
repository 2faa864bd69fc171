/** The licences of everything whose code or font is in a site's files. */

import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { ownPath } from "../root.ts";

const PACKAGE_OF_FILE = /^.*node_modules\/((?:@[^/]+\/)?[^/]+)/;

/** `sources` are the files that went into the site. */
export function licencesOf(sources: Iterable<string>): string {
  const folders = new Map<string, string>();
  for (const source of sources) {
    const [folder, name] = PACKAGE_OF_FILE.exec(source.replaceAll("\\", "/")) ?? [];
    if (folder) folders.set(name, folder);
  }
  const texts = [...folders.keys()].sort().map((name) =>
    `${name}\n\n${licenceIn(folders.get(name)!)}`
  );
  return [`Inlay\n\n${licenceIn(ownPath())}`, ...texts].join(`\n${"-".repeat(72)}\n\n`);
}

function licenceIn(folder: string): string {
  const read = (name: string): string => readFileSync(join(folder, name), "utf8");
  const files = readdirSync(folder).filter((name) => /^licen[cs]e/i.test(name)).sort();
  // A package with no licence file has its licence in the first paragraph of its script.
  return files.map(read).join("\n") || read(`${basename(folder)}.js`).split("\n\n")[0];
}
