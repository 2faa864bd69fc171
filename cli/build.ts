import { InputError } from "../emu/errors.ts";
import { buildSite } from "../site/build.tsx";
import { stopBundler } from "../site/bundle.ts";
import { ownPath } from "../site/root.ts";
import { writeOutput } from "../site/write_output.ts";
import { readOptions } from "./options.ts";

export const help = `Build the static site
Usage: inlay build [options]

  --games DIR   A folder of game folders (default: Inlay's own three)
  --out DIR     Where to write the site (default dist)
  --base /sub/  The path at which it will be served (default /)
  --origin URL  Where it will be served; link previews need this`;

export async function main(args: string[]): Promise<number> {
  const { values } = readOptions(args, [], {
    games: { type: "string", default: ownPath("games") },
    out: { type: "string", default: "dist" },
    base: { type: "string", default: "/" },
    origin: { type: "string" },
  });
  try {
    const base = `/${values.base}/`.replace(/\/+/g, "/");
    const output = await buildSite({
      gamesDir: values.games,
      base,
      origin: readOrigin(values.origin),
    });
    writeOutput(output, values.out);
    console.log(`Built ${output.files.size} files in ${values.out}`);
    return 0;
  } finally {
    await stopBundler();
  }
}

function readOrigin(text: string | undefined): string {
  if (text === undefined) return "";
  if (!/^https?:/.test(text) || !URL.canParse(text)) {
    throw new InputError(`--origin takes a URL such as https://example.org, not "${text}"`);
  }
  return new URL(text).origin;
}
