/** Plays a CHIP-8 game, and records its registers and the numbers that go through FX33. */

import { RAM_SIZE } from "../../chip8/layout.ts";
import type { Steps } from "../../headless.ts";
import type { Machine } from "../../machine.ts";
import { PROGRAM_END } from "../../vip/layout.ts";
import { readValue, writeValue } from "../entry.ts";
import type { Place } from "../place.ts";
import { type Cell, isRegister } from "./chip8_code.ts";
import { type Arcade, type Game, SAMPLES_PER_SECOND } from "./games.ts";

const WORK_PER_GAME = 6000;
/** A mark that the program has wiped, as it does when a game starts, is made again after this. */
const SAMPLES_PER_MARK = 3 * SAMPLES_PER_SECOND;

export interface Chip8Game extends Game {
  /** The numbers that went through FX33, each with the sample that came next. */
  shown: { value: number; sample: number }[];
}

export interface MarkedGame extends Game {
  /** The marked cell's values that went through FX33 while it held them. */
  shown: Set<number>;
  /** The rows of digits that were on the screen soon after. */
  rows: string[];
}

export function placeOf(cell: Cell): Place {
  return isRegister(cell) ? { variable: cell } : { address: Number(cell), bytes: 1 };
}

/** Above this, memory belongs to the interpreter. */
export function programEnd({ spec }: Machine): number {
  return spec.id === "vip" ? PROGRAM_END : RAM_SIZE;
}

/** Follows the registers and `cells`. */
export function* playAndListen(arcade: Arcade, cells: Cell[]): Steps<Chip8Game> {
  const read = reader(arcade, cells);
  const shown: Chip8Game["shown"] = [];
  let next = 0;
  const game = yield* listening(arcade, (index) => {
    next = index + 1;
    return read();
  }, (value) => shown.push({ value, sample: next }));
  return { ...game, shown };
}

/** Sets a cell to `mark`, and follows it with the registers and `cells`. */
export function* playMarked(
  arcade: Arcade,
  cells: Cell[],
  cell: Cell,
  mark: number,
): Steps<MarkedGame> {
  const { walker: { machine }, language } = arcade;
  const [read, place] = [reader(arcade, cells), placeOf(cell)];
  const shown = new Set<number>();
  const rows: string[] = [];
  let looksLeft = 0;
  const game = yield* listening(arcade, (index) => {
    if (index % SAMPLES_PER_MARK === 0 && readValue(machine, language, place) < mark) {
      writeValue(machine, language, place, mark);
    }
    if (looksLeft > 0 && looksLeft-- % 2) rows.push(...machine.screenText());
    return read();
  }, (value) => {
    if (value < mark || shown.has(value) || value !== readValue(machine, language, place)) return;
    shown.add(value);
    looksLeft = SAMPLES_PER_SECOND;
  });
  return { ...game, shown, rows };
}

export function playUntouched(arcade: Arcade, cell: Cell): Steps<Game> {
  return arcade.play(reader(arcade, [cell]), WORK_PER_GAME, "untouched");
}

function reader({ walker: { machine }, language }: Arcade, cells: Cell[]): () => Map<Cell, number> {
  const inMemory = cells.filter((cell) => !isRegister(cell));
  const registers = [...language.all(machine)];
  return () =>
    new Map([
      ...registers.map(({ name, get }) => [name, Number(get(0))] as const),
      ...inMemory.map((cell) => [cell, machine.peek(Number(cell))] as const),
    ]);
}

function* listening(
  arcade: Arcade,
  sample: (index: number) => Map<Cell, number>,
  convert: (value: number) => void,
): Steps<Game> {
  const { machine, coverage } = arcade.walker;
  machine.watchPath({
    visit: (place) => coverage.visit(place),
    branch: (place, isTaken) => coverage.branch(place, isTaken),
    decide: (result) => coverage.decide(result),
    convert,
  });
  const game = yield* arcade.play(sample, WORK_PER_GAME);
  machine.watchPath(coverage);
  return game;
}
