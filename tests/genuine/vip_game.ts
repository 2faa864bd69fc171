/**
 * Plays Most Dangerous Game against the model of its rules, and measures the computer opponent.
 * Usage: vip_game.ts GAMES [MONITOR INTERPRETER]. Without the images, the built-in firmware.
 */

import { playMatch } from "../games/most_dangerous_game/match.ts";

const [games, ...paths] = Deno.args;
if (!(Number(games) > 0)) {
  console.error("usage: vip_game.ts GAMES [MONITOR INTERPRETER]");
  Deno.exit(2);
}
const roms = paths.map((path) => Deno.readFileSync(path));
const percent = (part: number, whole: number) => `${(100 * part / whole).toFixed(1)}%`;

console.table([0, 1, 2, 3].map((computer) => {
  const { hunterWins, walls, draws, thoughts } = playMatch({ computer }, Number(games), roms);
  return {
    hunter: computer & 1 ? "computer" : "random",
    hunted: computer & 2 ? "computer" : "random",
    "hunter wins": percent(hunterWins, Number(games)),
    walls: percent(walls, draws),
    "median frames to decide": thoughts[thoughts.length >> 1],
    most: thoughts.at(-1),
  };
}));
