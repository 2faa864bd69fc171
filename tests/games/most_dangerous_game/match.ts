import { fileURLToPath } from "node:url";
import { loadGame } from "../../../site/folder/games.ts";
import type { Model } from "./model.ts";
import { COMPUTER_HUNTER, FOLDER, randomKeys, type Settings, Table } from "./table.ts";

export const folder = await loadGame(fileURLToPath(FOLDER));

export const SOLO_MATCHES = folder.file.matches!.rows.flatMap(({ label: role, options }) =>
  options.map(({ label: level, ...option }) => ({ role, level, ...option }))
).filter(({ settings }) => settings.computer);

interface MatchOptions {
  /** Presses the keys for any side that is not the computer's. At random, if left out. */
  player?: (model: Model) => string;
  roms?: Uint8Array[];
}

export function playMatch(changes: Partial<Settings>, games: number, options: MatchOptions = {}) {
  const match = { hunterWins: 0, walls: 0, draws: 0, thoughts: [] as number[] };
  for (let seed = 0; seed < games; seed++) {
    const table = new Table(changes, seed, options.roms);
    const player = options.player ?? randomKeys(seed);
    const ending = table.playOut(() => player(table.model));
    if (ending !== "escaped" && ending !== "out of turns") match.hunterWins++;
    match.walls += table.model.walls.size;
    match.draws += table.model.draws;
    match.thoughts.push(...table.thoughts);
  }
  match.thoughts.sort((a, b) => a - b);
  return match;
}

/** The share of a solo match's games that the player wins. */
export function shareWon(
  settings: Partial<Settings>,
  games: number,
  options: MatchOptions,
): number {
  const share = playMatch(settings, games, options).hunterWins / games;
  return settings.computer === COMPUTER_HUNTER ? 1 - share : share;
}
