import { randomKeys, type Settings, Table } from "./table.ts";

/** Plays games in which any side that is not the computer's presses keys at random. */
export function playMatch(changes: Partial<Settings>, games: number, roms?: Uint8Array[]) {
  const match = { hunterWins: 0, walls: 0, draws: 0, thoughts: [] as number[] };
  for (let seed = 0; seed < games; seed++) {
    const table = new Table(changes, seed, roms);
    const ending = table.playOut(randomKeys(seed));
    if (ending !== "escaped" && ending !== "out of turns") match.hunterWins++;
    match.walls += table.model.walls.size;
    match.draws += table.model.draws;
    match.thoughts.push(...table.thoughts);
  }
  match.thoughts.sort((a, b) => a - b);
  return match;
}
