/** Plays a CHIP-8 game, and records its registers and the numbers that go through FX33. */

import { RAM_SIZE } from "../../chip8/layout.ts";
import type { Steps } from "../../headless.ts";
import type { Machine } from "../../machine.ts";
import { PROGRAM_END } from "../../vip/layout.ts";
import { readValue, writeValue } from "../entry.ts";
import type { Place } from "../place.ts";
import { type Cell, isRegister } from "./chip8_code.ts";
import { type AutoPlayer, type GameRecord, SAMPLES_PER_SECOND } from "./games.ts";

const WORK_PER_GAME = 6000;
/**
 * The mark is a known value that is written into a cell to see what the program does with it. It is
 * written again this often, since a program clears its score when a game starts.
 */
const SAMPLES_PER_MARK = 3 * SAMPLES_PER_SECOND;

export interface Chip8Game extends GameRecord {
  /** The numbers that FX33 converted to digits, each with the index of the next sample. */
  shown: { value: number; sample: number }[];
}

export interface MarkedGame extends GameRecord {
  /** The values of the marked cell that FX33 converted to digits while the cell held them. */
  shown: Set<number>;
  /** The rows of digits that were on the screen soon after each conversion. */
  rows: string[];
}

export function placeOf(cell: Cell): Place {
  return isRegister(cell) ? { variable: cell } : { address: Number(cell), bytes: 1 };
}

/** Returns the end of the program's memory. What lies above belongs to the interpreter. */
export function programEnd({ spec }: Machine): number {
  return spec.id === "vip" ? PROGRAM_END : RAM_SIZE;
}

/** Plays one game, and records the registers, `cells` and the numbers that are displayed. */
export function* playAndListen(autoPlayer: AutoPlayer, cells: Cell[]): Steps<Chip8Game> {
  const read = reader(autoPlayer, cells);
  const shown: Chip8Game["shown"] = [];
  let next = 0;
  const game = yield* listening(autoPlayer, (index) => {
    next = index + 1;
    return read();
  }, (value) => shown.push({ value, sample: next }));
  return { ...game, shown };
}

/** Plays one game with `cell` set to `mark`, and records the registers and `cells`. */
export function* playMarked(
  autoPlayer: AutoPlayer,
  cells: Cell[],
  cell: Cell,
  mark: number,
): Steps<MarkedGame> {
  const { walker: { machine }, language } = autoPlayer;
  const [read, place] = [reader(autoPlayer, cells), placeOf(cell)];
  const shown = new Set<number>();
  const rows: string[] = [];
  let looksLeft = 0;
  const game = yield* listening(autoPlayer, (index) => {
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

export function playUntouched(autoPlayer: AutoPlayer, cell: Cell): Steps<GameRecord> {
  return autoPlayer.play(reader(autoPlayer, [cell]), WORK_PER_GAME, "untouched");
}

function reader(
  { walker: { machine }, language }: AutoPlayer,
  cells: Cell[],
): () => Map<Cell, number> {
  const inMemory = cells.filter((cell) => !isRegister(cell));
  const registers = [...language.all(machine)];
  return () =>
    new Map([
      ...registers.map(({ name, get }) => [name, Number(get(0))] as const),
      ...inMemory.map((cell) => [cell, machine.peek(Number(cell))] as const),
    ]);
}

function* listening(
  autoPlayer: AutoPlayer,
  sample: (index: number) => Map<Cell, number>,
  convert: (value: number) => void,
): Steps<GameRecord> {
  const { machine, coverage } = autoPlayer.walker;
  machine.watchPath({
    visit: (place) => coverage.visit(place),
    branch: (place, isTaken) => coverage.branch(place, isTaken),
    decide: (result) => coverage.decide(result),
    convert,
  });
  const game = yield* autoPlayer.play(sample, WORK_PER_GAME);
  machine.watchPath(coverage);
  return game;
}
