/** Finds a CHIP-8 game's score: the byte that rises from 0, and that FX33 turns into digits. */

import type { Steps } from "../../headless.ts";
import { type Cell, Code, isRegister } from "./chip8_code.ts";
import {
  type Chip8Game,
  type MarkedGame,
  placeOf,
  playAndListen,
  playMarked,
  playUntouched,
  programEnd,
} from "./chip8_games.ts";
import * as evidence from "./chip8_evidence.ts";
import { countsDown, endsGames } from "./endings.ts";
import type { FoundValues } from "./found.ts";
import type { AutoPlayer } from "./games.ts";

const MOST_WORK = 20_000;
const MOST_GAMES = 12;
const MARKED_GAMES = 3;

interface Counter {
  cell: Cell;
  marked: MarkedGame[];
}

export function* findInChip8(autoPlayer: AutoPlayer): Steps<FoundValues> {
  const { walker, walker: { machine } } = autoPlayer;
  const code = new Code(machine, programEnd(machine));
  const shown = [...code.shownCells()];
  if (shown.length === 0) return {};
  const games: Chip8Game[] = [];
  for (const end = walker.work + MOST_WORK; walker.work < end && games.length < MOST_GAMES;) {
    games.push(yield* playAndListen(autoPlayer, shown));
  }
  const counters = yield* countersAmong(autoPlayer, code, shown, games);
  if (!evidence.explainsNumbers(games, counters.map(({ cell }) => cell), shown)) return {};
  // Random play scores nothing in a game of skill, but the code still shows which cell is added to.
  const unearned = shown.filter((cell) => evidence.staysAtZero(games, cell) && code.addsTo(cell));
  if (counters.length === 0) {
    // A score shown with four digits cannot be in this one cell, since one byte makes at most three
    // digits.
    const showsFourDigits = autoPlayer.starts.some(({ text }) =>
      text.some((row) => row.includes("0000"))
    );
    const isReliable = unearned.length === 1 && code.onlyAddsTo(unearned[0]) && !showsFourDigits;
    return isReliable ? { score: placeOf(unearned[0]) } : {};
  }

  const best = counters.find(({ cell }) =>
    counters.every((other) => evidence.leads(games, cell, other.cell))
  );
  if (!best || (yield* isSomethingElse(autoPlayer, games, best))) return {};
  const { cell, marked } = best;
  const [hundreds, rival] = evidence.carriesInto(marked, cell, shown);
  if (rival || evidence.wraps(marked, cell) && !hundreds && shown.length > 1) return {};
  // If another displayed cell is added to but stayed at 0, it may be the other player's score, so
  // no score is chosen.
  if (unearned.some((other) => other !== hundreds)) return {};
  const countdown = [...games[0].values.keys()]
    .find((each) => countsDown(games, each) && endsGames(games, each, cell));
  return {
    score: { ...placeOf(cell), ...evidence.hasTrailingZero(marked) && { times: 10 } },
    hundreds: hundreds ? placeOf(hundreds) : undefined,
    ending: countdown ? { countdown: placeOf(countdown) } : undefined,
  };
}

/** Returns the displayed cells that rise from 0, and that keep a value that is written to them. */
function* countersAmong(
  autoPlayer: AutoPlayer,
  code: Code,
  shown: Cell[],
  games: Chip8Game[],
): Steps<Counter[]> {
  const counters: Counter[] = [];
  for (const cell of shown.filter((each) => evidence.rises(games, each))) {
    if (!evidence.startsAtZero(games, cell) && !code.startsAtZero(cell)) continue;
    const marked = yield* markAndPlay(autoPlayer, shown, cell);
    // A register counts only if the code adds to it. Otherwise it merely carries other numbers to
    // the screen.
    const isShownFromMemory = !isRegister(cell) &&
      (evidence.timesShown(games, cell) > 1 || evidence.showsMark(games, marked));
    const isCounter = code.onlyAddsTo(cell) ||
      evidence.keepsMarks(marked, cell) && (code.addsTo(cell) || isShownFromMemory);
    if (isCounter) counters.push({ cell, marked });
  }
  return counters;
}

function* isSomethingElse(
  autoPlayer: AutoPlayer,
  games: Chip8Game[],
  { cell, marked }: Counter,
): Steps<boolean> {
  return evidence.countsMoves(games, cell) || evidence.setsBits(games, cell) ||
    evidence.isSplit(games, marked, cell) || evidence.isPartOfNumber(marked) ||
    evidence.ticks(games, cell) && !evidence.stops(yield* playUntouched(autoPlayer, cell), cell);
}

function* markAndPlay(autoPlayer: AutoPlayer, cells: Cell[], cell: Cell): Steps<MarkedGame[]> {
  const games: MarkedGame[] = [];
  while (games.length < MARKED_GAMES && !games.some(({ shown }) => shown.size > 1)) {
    games.push(yield* playMarked(autoPlayer, cells, cell, evidence.MARK));
  }
  return games;
}
