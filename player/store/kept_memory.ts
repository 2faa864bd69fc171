import type { Game, Values } from "../run/game.ts";
import { bestName, bestOf } from "./records.ts";
import type { StoredGame } from "./stored_game.ts";

/** The memory that a new round starts with. Its high score is the best of the records. */
export function keptFor(game: Game, { kept, results }: StoredGame): Values {
  const name = bestName(game) ?? "";
  const { [name]: _, ...values } = kept?.values ?? {};
  const best = bestOf(results, name);
  const all = Object.entries({ ...values, ...best > 0 && { [name]: best } });
  return Object.fromEntries(all.filter(([each]) => game.keep.includes(each)));
}
