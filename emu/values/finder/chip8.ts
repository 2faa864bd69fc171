/** Finds a CHIP-8 game's score: the byte that rises from 0, and that FX33 turns into digits. */

import type { Steps } from "../../headless.ts";
import { type Cell, Code } from "./chip8_code.ts";
import {
  type Chip8Game,
  type MarkedGame,
  placeOf,
  playAndListen,
  playMarked,
  playUntouched,
  programEnd,
} from "./chip8_games.ts";
import { countsDown, endsGames } from "./endings.ts";
import type { FoundValues } from "./found.ts";
import { type Arcade, changesIn, type Game, SAMPLES_PER_SECOND } from "./games.ts";

const MOST_WORK = 20_000;
const MOST_GAMES = 12;
const MARKED_GAMES = 3;
/** This many cells are tried that the code does not plainly show. */
const MOST_TRIED = 4;
/** A score of two bytes usually keeps two digits in each, so a mark just under 100 shows it. */
const CARRY = 100;
const MARK = 98;
const RISES_PER_FALL = 3;
/** With fewer rises than these, none may have fallen between keys just by chance. */
const LEAST_MOVES = 16;

interface Candidate {
  cell: Cell;
  marked: MarkedGame[];
}

export function* findInChip8(arcade: Arcade): Steps<FoundValues> {
  const { walker, walker: { machine } } = arcade;
  const code = new Code(machine, programEnd(machine));
  const shownCells = code.shownCells();
  const cells = new Set(shownCells);
  const games: Chip8Game[] = [];
  for (const end = walker.work + MOST_WORK; walker.work < end && games.length < MOST_GAMES;) {
    games.push(yield* playAndListen(arcade, cells));
    if (shownCells.size === 0 && games[0].shown.length === 0) return {};
  }
  const all = [...new Set(games.flatMap(({ values }) => [...values.keys()]))];
  const proven: Candidate[] = [];
  const rising = all.filter((cell) => rises(games, cell));
  for (const cell of rising.filter((each) => shownCells.has(each))) {
    if (!startsAtZero(games, cell) && !(code.onlyAddsTo(cell) && code.clears(cell))) continue;
    const marked = yield* markAndPlay(arcade, all, cell);
    const isScore = code.addsTo(cell) || timesShown(games, cell) > 1 || showsMark(games, marked);
    if (code.onlyAddsTo(cell) || isScore && keepsMarks(marked, cell)) proven.push({ cell, marked });
  }
  // The code hides where a number comes from if it passes a pointer, or jumps through a table.
  const hidden = proven.length > 0
    ? []
    : rising.filter((cell) =>
      !shownCells.has(cell) && startsAtZero(games, cell) && timesShown(games, cell) > 0
    ).sort((a, b) => timesShown(games, b) - timesShown(games, a));
  for (const cell of hidden.slice(0, MOST_TRIED)) {
    const marked = yield* markAndPlay(arcade, all, cell);
    if (showsMark(games, marked) && keepsMarks(marked, cell)) proven.push({ cell, marked });
  }
  // Random play earns nothing in a game of skill, but the code shows what a point would do.
  const unearned = [...shownCells].filter((cell) =>
    staysAtZero(games, cell) && code.onlyAddsTo(cell)
  );
  const best = proven.find(({ cell }) => proven.every((other) => leads(games, cell, other.cell)));
  if (!best) {
    const isAlone = proven.length === 0 && unearned.length === 1;
    return isAlone ? { score: placeOf(unearned[0]) } : {};
  }
  const { cell, marked } = best;
  if (countsMoves(games, cell) || isSplit(marked) || isPartOfNumber(marked)) return {};
  if (ticks(games, cell) && !stops(yield* playUntouched(arcade, cell), cell)) return {};
  const hundreds = carriesInto(marked, cell, [...shownCells]);
  if (hundreds.length > 1 || wraps(marked, cell) && hundreds.length === 0 && shownCells.size > 1) {
    return {};
  }
  // Another counter that is shown may be the other player's score.
  if (unearned.some((other) => other !== hundreds[0])) return {};
  const countdown = all.find((each) => countsDown(games, each) && endsGames(games, each, cell));
  return {
    score: { ...placeOf(cell), ...hasNought(marked) && { times: 10 } },
    hundreds: hundreds.map(placeOf)[0],
    ending: countdown ? { countdown: placeOf(countdown) } : undefined,
  };
}

function* markAndPlay(arcade: Arcade, cells: Cell[], cell: Cell): Steps<MarkedGame[]> {
  const games: MarkedGame[] = [];
  while (games.length < MARKED_GAMES && !games.some(({ shown }) => shown.size > 1)) {
    games.push(yield* playMarked(arcade, cells, cell, MARK));
  }
  return games;
}

/** Each change in the games that followed the cell, with the sample at which it was seen. */
function stepsOf<Played extends Game>(games: Played[], cell: Cell) {
  return games.flatMap((game) =>
    (game.values.get(cell) ?? []).flatMap((to, at, series) =>
      at > 0 && to !== series[at - 1] ? { game, at, from: series[at - 1], to } : []
    )
  );
}

/** A score may go back to 0 for a new game, and now and then lose a little, but never below 0. */
function rises(games: Game[], cell: Cell): boolean {
  const steps = stepsOf(games, cell).filter(({ to }) => to !== 0);
  const falls = steps.filter(({ from, to }) => to < from).length;
  const underflows = steps.some(({ from, to }) => to - from >= 0x80);
  return !underflows && steps.length - falls > RISES_PER_FALL * falls;
}

function startsAtZero(games: Game[], cell: Cell): boolean {
  return games.some(({ values }) => values.get(cell)?.[0] === 0);
}

/** A register that is only borrowed for showing numbers soon loses whatever is put in it. */
function keepsMarks(marked: MarkedGame[], cell: Cell): boolean {
  const series = marked.flatMap(({ values }) => values.get(cell)!);
  return series.filter((value) => value >= MARK - 20).length > series.length / 2;
}

function staysAtZero(games: Game[], cell: Cell): boolean {
  return games.every(({ values }) => changesIn(values.get(cell)).join() === "0");
}

/** How many different numbers above 0 went through FX33 while the cell held them. */
function timesShown(games: Chip8Game[], cell: Cell): number {
  const matches = games.flatMap(({ shown, values }) =>
    shown.filter(({ value, sample }) => value > 0 && values.get(cell)?.[sample] === value)
  );
  return new Set(matches.map(({ value }) => value)).size;
}

/** A number that play shows anyway, as a countdown does, proves nothing. */
function showsMark(games: Chip8Game[], marked: MarkedGame[]): boolean {
  const usual = new Set(games.flatMap(({ shown }) => shown.map(({ value }) => value)));
  return marked.some(({ shown }) => [...shown].some((value) => !usual.has(value)));
}

/** Whether it rises at a steady rate, as a clock does. */
function ticks(games: Game[], cell: Cell): boolean {
  const gaps = stepsOf(games, cell).flatMap(({ game, at }, index, steps) =>
    steps[index - 1]?.game === game ? at - steps[index - 1].at : []
  ).sort((a, b) => a - b);
  const usual = gaps[gaps.length >> 1];
  const steady = gaps.filter((gap) => Math.abs(gap - usual) <= 1 + usual / 10);
  return gaps.length >= 6 && steady.length > 0.9 * gaps.length;
}

/** Time survived is a score, and its clock stops for a player who does nothing. A puzzle's runs on. */
function stops(untouched: Game, cell: Cell): boolean {
  const steps = stepsOf([untouched], cell);
  const samples = untouched.values.get(cell)!.length;
  return steps.length > 0 && (untouched.halted || steps.at(-1)!.at < samples / 2);
}

/**
 * A count of moves or guesses goes up by one, and hardly ever while the keys are left alone. So do
 * the hits of a game with instant shots, but there only one key scores, and the game can be lost.
 */
function countsMoves(games: Game[], cell: Cell): boolean {
  const gains = stepsOf(games, cell).filter(({ from, to }) => to > from);
  const keys = gains.map(({ game, at, from, to }) =>
    to - from > 1 ? undefined : game.lastKeys[at] && game.lastKeys[at - 1]
  );
  const shareOf = (key?: string): number =>
    keys.filter((each) => each === key).length / keys.length;
  const areShots = [...new Set(keys)].some((key) => shareOf(key) > 0.7) &&
    games.some(({ halted }) => halted);
  return gains.length >= LEAST_MOVES && shareOf(undefined) < 0.05 && !areShots;
}

/** A high score, or a copy of the score, only ever rises to a number that the score has just held. */
function leads(games: Game[], cell: Cell, other: Cell): boolean {
  return stepsOf(games, other).every(({ game, at, from, to }) => {
    const lately = game.values.get(cell)?.slice(Math.max(at - SAMPLES_PER_SECOND, 0), at + 2);
    return to < from || (lately?.includes(to) ?? true);
  });
}

/** Pong keeps one player's score in the tens and the other's in the units, and draws them apart. */
function isSplit(marked: MarkedGame[]): boolean {
  return marked.some(({ shown, rows }) =>
    [...shown].some((value) => {
      const apart = new RegExp(
        `(^| )${[...String(value % CARRY).padStart(2, "0")].join(" (.* )?")}( |$)`,
      );
      return [...rows].some((row) => apart.test(row)) &&
        ![...rows].some((row) => row.includes(String(value % CARRY)));
    })
  );
}

/** Two bytes that are drawn side by side, three digits each, are one long number. */
function isPartOfNumber(marked: MarkedGame[]): boolean {
  const numbers = marked.flatMap(({ rows }) => [...rows]).flatMap((row) => row.split(" "))
    .filter((number) => number.includes(String(MARK)));
  return numbers.length > 0 && numbers.every((number) => number.length >= 5);
}

/** Some games draw a 0 after the score, to make it look larger. */
function hasNought(marked: MarkedGame[]): boolean {
  const numbers = marked.flatMap(({ rows }) => [...rows]).flatMap((row) => row.split(" ")).map(
    Number,
  );
  const shown = marked.flatMap((game) => [...game.shown]);
  return shown.some((value) => numbers.includes(10 * value)) &&
    !shown.some((value) => numbers.includes(value));
}

function wrapsIn(marked: MarkedGame[], cell: Cell): ReturnType<typeof stepsOf> {
  return stepsOf(marked, cell).filter(({ from, to }) => from >= MARK && from < CARRY && to < from);
}

/** A new game sets the score back too, but then it would also have been seen to pass 100. */
function wraps(marked: MarkedGame[], cell: Cell): boolean {
  const steps = stepsOf(marked, cell);
  return steps.some(({ from, to }) => from >= MARK && to > from) &&
    steps.every(({ to }) => to < CARRY) && wrapsIn(marked, cell).length > 0;
}

/** The shown cells that go up by one as this one wraps round. */
function carriesInto(marked: MarkedGame[], cell: Cell, shown: Cell[]): Cell[] {
  if (!wraps(marked, cell)) return [];
  return shown.filter((other) =>
    wrapsIn(marked, cell).some(({ game: { values }, at }) =>
      values.get(other)![at + 1] - values.get(other)![at - 1] === 1
    ) && stepsOf(marked, other).every(({ from, to }) => to === 0 || to === from + 1)
  );
}
