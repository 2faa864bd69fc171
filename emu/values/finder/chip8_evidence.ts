/**
 * Tests on recorded games that distinguish a CHIP-8 program's score from the other numbers that it
 * shows. Some tests use marked games, in which `MARK` was written into a cell to see what the
 * program does with that value.
 */

import type { Cell } from "./chip8_code.ts";
import type { Chip8Game, MarkedGame } from "./chip8_games.ts";
import { changesIn, type GameRecord, SAMPLES_PER_SECOND } from "./games.ts";

/**
 * A two-byte score usually keeps two digits in each byte, so a mark just under 100 soon shows a
 * carry.
 */
const CARRY = 100;
export const MARK = 98;
/**
 * This fraction of the displayed numbers may go unexplained, since one can come and go between two
 * samples.
 */
const MOST_UNEXPLAINED = 0.1;
const RISES_PER_FALL = 3;
/**
 * A cell must rise at least this often to be judged a count of moves. With fewer rises, it may be
 * chance that each followed a key press.
 */
const LEAST_MOVES = 16;

interface Step<Played> {
  game: Played;
  /** The index of the sample at which the step was seen. */
  at: number;
  from: number;
  to: number;
}

function stepsOf<Played extends GameRecord>(games: Played[], cell: Cell): Step<Played>[] {
  return games.flatMap((game) =>
    (game.values.get(cell) ?? []).flatMap((to, at, series) =>
      at > 0 && to !== series[at - 1] ? { game, at, from: series[at - 1], to } : []
    )
  );
}

/**
 * Whether a cell mostly rises. A score may reset to 0, and may lose a little now and then, but
 * never goes below 0.
 */
export function rises(games: GameRecord[], cell: Cell): boolean {
  const steps = stepsOf(games, cell).filter(({ to }) => to !== 0);
  const falls = steps.filter(({ from, to }) => to < from).length;
  const underflows = steps.some(({ from, to }) => to - from >= 0x80);
  return !underflows && steps.length - falls > RISES_PER_FALL * falls;
}

export function startsAtZero(games: GameRecord[], cell: Cell): boolean {
  return games.some(({ values }) => values.get(cell)?.[0] === 0);
}

/**
 * Whether a cell kept its mark. A register that is only used for displaying numbers soon loses the
 * mark.
 */
export function keepsMarks(marked: MarkedGame[], cell: Cell): boolean {
  const series = marked.flatMap(({ values }) => values.get(cell)!);
  return series.filter((value) => value >= MARK - 20).length > series.length / 5;
}

export function staysAtZero(games: GameRecord[], cell: Cell): boolean {
  return games.every(({ values }) => changesIn(values.get(cell)).join() === "0");
}

/** How many different numbers above 0 were converted to digits by FX33 while the cell held them. */
export function timesShown(games: Chip8Game[], cell: Cell): number {
  const matches = games.flatMap(({ shown, values }) =>
    shown.filter(({ value, sample }) => value > 0 && values.get(cell)?.[sample] === value)
  );
  return new Set(matches.map(({ value }) => value)).size;
}

/**
 * Whether nearly every number that the game showed came from one of the `counters`, or from a cell
 * that only goes down or is refilled. Any other number might be the real score, or another player's
 * score.
 */
export function explainsNumbers(games: Chip8Game[], counters: Cell[], shown: Cell[]): boolean {
  const steady = shown.filter((cell) =>
    stepsOf(games, cell).every(({ game, from, to }) =>
      to < from || game.values.get(cell)!.every((value) => value <= to || value === 0xff)
    )
  );
  const verdicts = games.flatMap(({ shown, values }) => {
    const held = new Set([...counters, ...steady].flatMap((cell) => changesIn(values.get(cell))));
    return [...new Set(shown.map(({ value }) => value))].filter(Boolean).map((n) => held.has(n));
  });
  return verdicts.filter((isKnown) => !isKnown).length <= MOST_UNEXPLAINED * verdicts.length;
}

/**
 * Whether the marked value was displayed. Numbers that ordinary play shows too, as in a countdown,
 * do not count.
 */
export function showsMark(games: Chip8Game[], marked: MarkedGame[]): boolean {
  const usual = new Set(games.flatMap(({ shown }) => shown.map(({ value }) => value)));
  return marked.some(({ shown }) => [...shown].some((value) => !usual.has(value)));
}

/** Whether a cell rises at a steady rate, as a clock does. */
export function ticks(games: GameRecord[], cell: Cell): boolean {
  const gaps = stepsOf(games, cell).flatMap(({ game, at }, index, steps) =>
    steps[index - 1]?.game === game ? at - steps[index - 1].at : []
  ).sort((a, b) => a - b);
  const medianGap = gaps[gaps.length >> 1];
  const steady = gaps.filter((gap) => Math.abs(gap - medianGap) <= 1 + medianGap / 10);
  return gaps.length >= 6 && steady.length > 0.9 * gaps.length;
}

/**
 * Whether a clock-like cell stops when the player does nothing. A count of time survived stops, and
 * is a score. A puzzle's timer runs on, and is not.
 */
export function stops(untouched: GameRecord, cell: Cell): boolean {
  const steps = stepsOf([untouched], cell);
  const samples = untouched.values.get(cell)!.length;
  return steps.length > 0 && (untouched.halted || steps.at(-1)!.at < samples / 2);
}

/**
 * Whether a cell counts moves or guesses: it goes up by one, and hardly ever without a key press. A
 * score from instant shots looks the same, so the result is false if one key makes most of the
 * gains and the game can be lost.
 */
export function countsMoves(games: GameRecord[], cell: Cell): boolean {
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

/**
 * Whether `other` only follows `cell`. A high score, or a copy of the score, only ever rises to a
 * number that the score has just held.
 */
export function leads(games: GameRecord[], cell: Cell, other: Cell): boolean {
  return stepsOf(games, other).every(({ game, at, from, to }) => {
    const lately = game.values.get(cell)?.slice(Math.max(at - SAMPLES_PER_SECOND, 0), at + 2);
    return to < from || (lately?.includes(to) ?? true);
  });
}

/**
 * Whether a cell holds two players' scores. Pong keeps one score in the tens and the other in the
 * units, and draws the two digits apart. A number that goes up by both 1 and 10 counts as split,
 * unless its digits are seen side by side.
 */
export function isSplit(games: GameRecord[], marked: MarkedGame[], cell: Cell): boolean {
  const rows = marked.flatMap((game) => game.rows);
  const pairs = marked.flatMap(({ shown }) => [...shown]).map((value) => String(value).slice(-2));
  if (pairs.some((pair) => rows.some((row) => row.includes(pair)))) return false;
  const isApart = ([tens, units]: string): boolean =>
    rows.some((row) => new RegExp(`(^| )${tens} (.* )?${units}( |$)`).test(row));
  const gains = gainsOf(games, cell);
  return pairs.some(isApart) ||
    gains.has(1) && gains.has(10) && [...gains].every((gain) => [1, 10, 11].includes(gain));
}

/** Whether a cell is built up one bit at a time, which makes it an answer or a set of flags. */
export function setsBits(games: GameRecord[], cell: Cell): boolean {
  const gains = stepsOf(games, cell).filter(({ from, to }) => to > from);
  return gainsOf(games, cell).size > 3 &&
    gains.every(({ from, to }) => (to & from) === from && (to - from & to - from - 1) === 0);
}

function gainsOf(games: GameRecord[], cell: Cell): Set<number> {
  return new Set(stepsOf(games, cell).map(({ from, to }) => to - from).filter((gain) => gain > 0));
}

/**
 * Returns the runs of digits on the screen that contained a marked value, once for each time that
 * the screen was read.
 */
function numbersSeen(marked: MarkedGame[]): { digits: string; value: number }[] {
  return marked.flatMap(({ rows, shown }) =>
    rows.flatMap((row) => row.split(" ")).flatMap((digits) =>
      [...shown].filter((value) => digits.includes(String(value))).map((value) => ({
        digits,
        value,
      }))
    )
  );
}

/**
 * Whether the marked cell is only part of a longer number, as when two bytes are drawn side by
 * side.
 */
export function isPartOfNumber(marked: MarkedGame[]): boolean {
  const seen = numbersSeen(marked);
  return seen.length > 0 && seen.every(({ digits }) => digits.length >= 5);
}

/**
 * Whether the game draws an extra 0 after the score. A sample can be taken before the 0 is drawn,
 * so the majority of samples decides.
 */
export function hasTrailingZero(marked: MarkedGame[]): boolean {
  const seen = numbersSeen(marked);
  return seen.filter(({ digits, value }) => Number(digits) === 10 * value).length > seen.length / 2;
}

function wrapsIn(marked: MarkedGame[], cell: Cell): Step<GameRecord>[] {
  return stepsOf(marked, cell).filter(({ from, to }) => from >= MARK && from < CARRY && to < from);
}

/**
 * Whether a cell wraps round at 100. A reset for a new game looks like a wrap, so the cell must
 * also never be seen at 100 or more.
 */
export function wraps(marked: MarkedGame[], cell: Cell): boolean {
  const steps = stepsOf(marked, cell);
  return steps.some(({ from, to }) => from >= MARK && to > from) &&
    steps.every(({ to }) => to < CARRY) && wrapsIn(marked, cell).length > 0;
}

/** Returns the displayed cells that go up by one when `cell` wraps round. */
export function carriesInto(marked: MarkedGame[], cell: Cell, shown: Cell[]): Cell[] {
  if (!wraps(marked, cell)) return [];
  return shown.filter((other) =>
    wrapsIn(marked, cell).some(({ game: { values }, at }) =>
      values.get(other)![at + 1] - values.get(other)![at - 1] === 1
    ) && stepsOf(marked, other).every(({ from, to }) => to === 0 || to === from + 1)
  );
}
