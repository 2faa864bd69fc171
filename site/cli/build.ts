import { join } from "node:path";
import { InputError } from "../../emu/errors.ts";
import { ZIP } from "../build/app_files.ts";
import { addBrotliCopies } from "../build/brotli.ts";
import { buildSite } from "../build/build.tsx";
import { stopBundler } from "../build/bundle.ts";
import { PORTABLE } from "../build/output.ts";
import { checkDestination, writeOutput } from "../build/write_output.ts";
import { recordEdition } from "../folder/editions.ts";
import type { GameFolder } from "../folder/games.ts";
import { readOptions } from "./options.ts";
import { readSiteOptions, SITE_HELP, SITE_OPTIONS } from "./site_options.ts";
import { printable } from "./terminal.ts";

export const help = `Build the static site
Usage: inlay build [options]

  --out DIR     Where to write the site (default: dist)
  --portable    Make a site that runs from any path, with a zip of it (--base ./ does the same)
  --brotli      Also write a Brotli copy of each text file, for hosts that serve NAME.br
${SITE_HELP}`;

export async function main(args: string[]): Promise<number> {
  const { values } = readOptions(args, [], {
    ...SITE_OPTIONS,
    out: { type: "string", default: "dist" },
    portable: { type: "boolean" },
    brotli: { type: "boolean" },
  });
  const isRelative = values.base === "./" || values.base === ".";
  const isPortable = values.portable || isRelative;
  if (isPortable && (values.origin ?? (isRelative ? undefined : values.base)) !== undefined) {
    throw new InputError("a portable site has no fixed address; leave out --origin and --base");
  }
  const options = isPortable
    ? { ...readSiteOptions({ games: values.games }), base: PORTABLE }
    : readSiteOptions(values);
  checkDestination(values.out, options.gamesDir);
  const published: GameFolder[] = [];
  const output = await buildSite({ ...options, published }).finally(stopBundler);
  if (values.brotli) await addBrotliCopies(output, options.memo);
  writeOutput(output, values.out);
  options.memo.forgetUnused();
  for (const folder of published) recordEdition(folder, options.warn);
  const place = isPortable
    ? `any path, and zipped as ${join(values.out, ZIP)}`
    : options.origin + options.base;
  console.log(
    printable(
      `Built ${options.gamesDir} into ${values.out}: ${output.files.size} files, to serve at ${place}`,
    ),
  );
  return 0;
}
