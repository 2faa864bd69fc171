/** Checks what a file has been taught by the same rules as a game's folder. */

import type { Media } from "../../emu/machine.ts";
import { checkFields } from "../declarations/check_fields.ts";
import { completeGame } from "../declarations/game_rules.ts";
import { type GameFile, gameSchema } from "../declarations/schema.ts";
import { fitToProgram } from "../declarations/program_rules.ts";
import type { Game } from "../run/game.ts";
import type { Taught } from "./taught.ts";

const FILE_NAME = "game.json";

type Named = Pick<Game, "title" | "machine">;

/** Throws `InputError`, which names the field. */
export function taughtFile({ title, machine }: Named, { declared }: Taught): GameFile {
  return checkFields(FILE_NAME, gameSchema, { ...declared, title, machine, program: "program" });
}

/** Throws `InputError`, which names the field. */
export async function taughtGame(named: Named, media: Media, taught: Taught): Promise<Game> {
  // Which firmware a file runs on is the user's choice.
  const game = completeGame({ ...taughtFile(named, taught), firmware: undefined }, FILE_NAME);
  await fitToProgram(game, media, FILE_NAME);
  return game;
}
