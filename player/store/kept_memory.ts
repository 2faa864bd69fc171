import type { Game, Values } from "../run/game.ts";
import { bestName, bestOf } from "./records.ts";
import type { StoredGame } from "./stored_game.ts";

/**
 * The kept values that a new round starts with. The high score among them comes from the records,
 * not from stored memory.
 */
export function keptFor(game: Game, { kept, results }: StoredGame): Values {
  const name = bestName(game) ?? "";
  const { [name]: _, ...values } = kept?.values ?? {};
  const best = bestOf(results, name);
  const all = Object.entries({ ...values, ...best > 0 && { [name]: best } });
  return Object.fromEntries(all.filter(([each]) => game.keep.includes(each)));
}
