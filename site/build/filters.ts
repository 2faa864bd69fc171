/** Makes the filters that the home page offers for a large collection. */

import { MACHINES } from "../../emu/machines.ts";
import type { FilterGroup } from "../../islands/finder.tsx";
import type { PublishedGame } from "./publish_game.ts";

const KINDS: Record<string, (game: PublishedGame) => string[]> = {
  Machine: ({ file }) => [MACHINES[file.machine].spec.name],
  Tag: ({ file }) => file.tags,
  Year: ({ file }) => file.year ? [String(file.year)] : [],
  ROMs: (game) => [needsRoms(game) ? "Needs ROMs" : "Needs no ROMs"],
};

export function needsRoms({ game, roms }: PublishedGame): boolean {
  return game.firmware !== undefined && !roms;
}

/**
 * Makes the filters. Each has a number, so that a game's card can list the filters that it matches
 * in a few bytes.
 */
export function filtersOf(
  games: PublishedGame[],
): { groups: FilterGroup[]; matching(game: PublishedGame): number[] } {
  const { compare } = new Intl.Collator("en", { numeric: true });
  const matches = new Map(games.map((game) => [game, [] as number[]]));
  let count = 0;
  const groups = Object.entries(KINDS).map(([kind, namesOf]) => {
    const members = new Map<string, Set<PublishedGame>>();
    for (const game of games) {
      for (const name of namesOf(game)) {
        members.set(name, (members.get(name) ?? new Set()).add(game));
      }
    }
    const narrowing = [...members].filter(([, { size }]) => size < games.length);
    const filters = narrowing.sort(([a], [b]) => compare(a, b)).map(([name, found]) => {
      for (const game of found) matches.get(game)!.push(count);
      return { name, number: count++ };
    });
    return { kind, filters };
  });
  return {
    groups: groups.filter(({ filters }) => filters.length > 0),
    matching: (game) => matches.get(game)!,
  };
}
