/** Compares and checks values for a game's settings. */

import { InputError } from "../../emu/errors.ts";
import type { Game, Values } from "./game.ts";

/** The settings that differ from their defaults. */
export function changedSettings(game: Game, settings: Values): Values {
  const changed = ([name, value]: [string, number]): boolean =>
    Object.hasOwn(game.settings, name) && game.settings[name].default !== value;
  return Object.fromEntries(Object.entries(settings).filter(changed));
}

/** Throws an `InputError` for a link's setting that the game does not take. */
export function checkSettings(game: Game, settings: Values): void {
  for (const [name, value] of Object.entries(settings)) {
    const fault = faultInSetting(game, name, value);
    if (fault) throw new InputError(fault);
  }
}

function faultInSetting(
  { settings }: Game,
  name: string,
  value: number,
): string | undefined {
  if (!Object.hasOwn(settings, name)) return "it names an unknown setting";
  const { min, max, default: usual } = settings[name];
  if (value !== usual && (value < min || value > max)) return "one of its settings is out of range";
}

/** Returns only the settings that the game accepts. A new edition may drop or narrow a setting. */
export function usableSettings(game: Game, settings: Values): Values {
  const usable = Object.entries(settings).filter((each) => !faultInSetting(game, ...each));
  return Object.fromEntries(usable);
}
