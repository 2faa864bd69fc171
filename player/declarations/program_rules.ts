/**
 * Checks a game's settings and kept values against its program, and decides how they are written
 * into it.
 */

import type { Media } from "../../emu/machine.ts";
import { unscaled } from "../../emu/values/place.ts";
import type { Variables } from "../../emu/variables.ts";
import { type Game, inspectorFor } from "../run/game.ts";
import type { Inspector } from "../run/inspector.ts";
import { ensureFor } from "./game_rules.ts";

/** Changes `game` in place to suit its media. Returns the inspector that the game needs, if any. */
export async function fitToProgram(
  game: Game,
  media: Media,
  path: string,
): Promise<Inspector | undefined> {
  if (media.kind !== "program") {
    const settings = Object.values(game.settings);
    for (const setting of settings) setting.replaces = setting.default;
    for (const place of game.keep.map((name) => game.memory[name])) {
      if (!("value" in place)) place.replaces ??= 0;
    }
    if (game.score || settings.length > 0 || game.keep.length > 0) game.inspects = true;
  }
  const inspector = await inspectorFor(game);
  if (inspector) checkVariables(game, media, inspector.language, path);
  return inspector;
}

function checkVariables(game: Game, media: Media, language: Variables, path: string): void {
  const ensure = ensureFor(path);
  for (const [name, place] of Object.entries({ ...game.memory, ...game.settings })) {
    if (!("variable" in place)) continue;
    const { variable } = place;
    const setting = Object.hasOwn(game.settings, name) ? game.settings[name] : undefined;
    const field = `${setting ? "settings" : "memory"}.${name}`;
    ensure(
      language.form.test(variable),
      `${field}.variable`,
      `must name a number, such as ${language.examples}`,
    );
    if (!setting && !game.keep.includes(name)) continue;
    const at = setting ? field : `keep.${game.keep.indexOf(name)}`;
    const largest = language.largest(variable);
    ensure(
      unscaled(setting?.max ?? 0, place) <= largest,
      `${at}.max`,
      `must be at most ${largest}`,
    );
    if (media.kind !== "program") continue;
    const own = setting && unscaled(setting.default, place);
    ensure(
      language.preset(media.bytes, variable, 0, own) !== undefined,
      at,
      `the program never sets ${variable} to ${own ?? "a plain number"}`,
    );
  }
}
