import type { Game, Values } from "./game.ts";
import { changedSettings } from "./settings.ts";

/**
 * One of the matches that a game offers: a preset of settings, such as the choice of opponent. The
 * option for the user's own settings has no `settings`.
 */
export interface MatchOption {
  label: string;
  /** The index of the match's row. `group` is that row's label. */
  row: number;
  group?: string;
  settings?: Values;
}

/** Returns every match on offer, and as `first` the one that the Play button starts. */
export function matchesOf(game: Game, present: Values): { all: MatchOption[]; first: MatchOption } {
  const { rows } = game.matches!;
  const listed = rows.flatMap(({ label: group, options }, row) =>
    options.map((option) => ({ ...option, row, group }))
  );
  const isNewcomer = Object.keys(changedSettings(game, present)).length === 0;
  const first = listed.find(({ suggested }) => suggested && isNewcomer) ??
    listed.find(({ settings }) => isInForce(game, settings, present));
  if (first) return { all: listed, first };
  const own = { label: "Your settings", row: rows.length - 1 };
  return { all: [...listed, own], first: own };
}

/** Returns the settings after a match is chosen. Settings that no match mentions are unchanged. */
export function settingsFor(game: Game, match: Values, present: Values): Values {
  const matches = game.matches!.rows.flatMap(({ options }) => options);
  const isInNoMatch = ([name]: [string, number]): boolean =>
    matches.every(({ settings }) => !(name in settings));
  return changedSettings(game, {
    ...Object.fromEntries(Object.entries(present).filter(isInNoMatch)),
    ...match,
  });
}

/** Whether choosing this match would change nothing. */
export function isInForce(game: Game, match: Values, present: Values): boolean {
  const chosen = settingsFor(game, match, present);
  return Object.entries(game.settings).every(([name, setting]) =>
    (chosen[name] ?? setting.default) === (present[name] ?? setting.default)
  );
}
