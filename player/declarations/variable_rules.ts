/** Checks the variables that game.json names against the machine's language and the program. */

import type { Media } from "../../emu/machine.ts";
import type { Variables } from "../../emu/variables.ts";
import type { Game } from "../run/game.ts";
import { demandFor } from "./game_rules.ts";

export function checkVariables(game: Game, media: Media, language: Variables, path: string): void {
  const demand = demandFor(path);
  for (const [name, place] of Object.entries({ ...game.memory, ...game.settings })) {
    if ("address" in place) continue;
    const { variable } = place;
    const setting = Object.hasOwn(game.settings, name) ? game.settings[name] : undefined;
    const field = `${setting ? "settings" : "memory"}.${name}`;
    demand(
      language.form.test(variable),
      `${field}.variable`,
      `must name a number, such as ${language.examples}`,
    );
    if (!setting && !game.keep.includes(name)) continue;
    const at = setting ? field : `keep.${game.keep.indexOf(name)}`;
    demand(media.kind === "program", at, `a variable on a ${media.kind} can be read but not set`);
    const largest = language.largest(variable);
    demand((setting?.max ?? 0) <= largest, `${at}.max`, `must be at most ${largest}`);
    demand(
      language.preset(media.bytes, variable, 0, setting?.default) !== undefined,
      at,
      `the program never sets ${variable} to ${setting?.default ?? "a plain number"}`,
    );
  }
}
