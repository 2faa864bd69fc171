import { statSync } from "node:fs";
import { InputError } from "../../emu/errors.ts";
import { CATEGORIES, type Category, lineProof } from "../../emu/listing/line_proof.ts";
import { examine } from "../../emu/files/open.ts";
import { loadFormats } from "../../emu/load.ts";
import { isBasic } from "../../emu/machines.ts";
import { loadGame } from "../folder/games.ts";
import { aboutFile, namingFile, readBytes } from "../folder/read_file.ts";
import { oneOf, readOptions } from "./options.ts";

const LIMITS = Object.keys(CATEGORIES);

export const help = `Print a 10-liner's proof of line lengths, for the BASIC 10Liner contest
Usage: inlay proof FILE|GAME_DIR [options]

  --category ${LIMITS.join("|")}  The most characters in a line (default: the fewest that fit)`;

export async function main(args: string[]): Promise<number> {
  const { positionals: [path], values } = readOptions(args, ["FILE or GAME_DIR"], {
    category: { type: "string" },
  });
  const category = oneOf("category", values.category, LIMITS);
  const listing = await listingAt(path);
  if (!listing) throw new InputError(`${path}: not one BASIC listing`);
  const { fits, text } = lineProof(listing, category ? Number(category) as Category : undefined);
  console.log(text.trimEnd());
  return fits ? 0 : 1;
}

async function listingAt(path: string): Promise<string | undefined> {
  if (aboutFile(path, () => statSync(path)).isDirectory()) {
    const { game, source } = await loadGame(path);
    return isBasic(game.machine) ? source : undefined;
  }
  const { programs } = await examine(readBytes(path)).catch((error: unknown) => {
    throw namingFile(path, error);
  });
  // A listing that suits both BASICs gives two programs, whose lines are the same length.
  if (new Set(programs.map(({ name }) => name)).size !== 1) return undefined;
  const [{ machine, media, source }] = programs;
  if (!isBasic(machine) || media.kind !== "program") return undefined;
  return source ?? (await loadFormats(machine)).list?.(media.bytes);
}
