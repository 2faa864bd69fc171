/** Finds a BASIC game's score, lives and end: from its listing, and then by playing it. */

import type { Steps } from "../../headless.ts";
import { writeValue } from "../entry.ts";
import type { NamedVariable } from "../place.ts";
import { comparable } from "../screen_words.ts";
import { countsDown, endsGames, verdictOn } from "./endings.ts";
import type { FoundValues } from "./found.ts";
import { type AutoPlayer, changesIn, type GameRecord } from "./games.ts";
import {
  bare,
  hasShortScoreName,
  type Listing,
  type Printed,
  printedCounters,
  readListing,
} from "./listing.ts";
import { ENDINGS, lettersOf, numbersLabelled } from "./words.ts";

const GAMES = 4;
const WORK_PER_GAME = 3000;
const SAMPLES_PER_SCREEN = 3;
const MOST_MARKED = 3;
/**
 * The amount added to a variable to see whether the score on the screen follows it. It is more than
 * random play scores, yet short enough to fit a three-digit display.
 */
const MARK = 370;
/**
 * A string that contains an ending such as "GAME OVER" is taken to be instructions if it has more
 * than this many other letters.
 */
const MOST_OTHER_LETTERS = 26;

interface BasicGame extends GameRecord {
  screens: { sample: number; scores: number[]; letters: string }[];
}

export function* findInBasic(autoPlayer: AutoPlayer): Steps<FoundValues> {
  const { walker, walker: { machine }, language, starts } = autoPlayer;
  walker.goTo(starts[0].moment);
  const listing = readListing(language.listing!(machine), machine.spec.id === "cpc");
  const printed = printedCounters("score", listing);
  if (printed.length === 0) return {};

  const games: BasicGame[] = [];
  while (games.length < GAMES) games.push(yield* play(autoPlayer));
  const score = yield* chooseScore(autoPlayer, listing, printed, games);
  if (!score) return {};
  const lives = printedCounters("lives", listing)
    .filter(({ variable, isLabelled }) => isLabelled && countsDown(games, variable));
  const text = ENDINGS.find((words) => isEnding(autoPlayer, words, listing, games, score.variable));
  const countdown = [...games[0].values.keys()]
    .find((name) => countsDown(games, name) && endsGames(games, name, score.variable));
  return {
    score: placeOf(score),
    lives: lives.length === 1 ? placeOf(lives[0]) : undefined,
    ending: text ? { text } : countdown ? { countdown: { variable: countdown } } : undefined,
  };
}

function placeOf({ variable, times }: Printed): NamedVariable {
  return times === 1 ? { variable } : { variable, times };
}

function* chooseScore(
  autoPlayer: AutoPlayer,
  listing: Listing,
  printed: Printed[],
  games: BasicGame[],
): Steps<Printed | undefined> {
  const labelled = printed.filter(({ isLabelled }) => isLabelled);
  // Two labelled scores mean two players, so neither is chosen.
  if (labelled.length > 1) return;
  if (labelled.length === 1) {
    return games.some((game) => refutes(game, labelled[0])) ? undefined : labelled[0];
  }

  const plausible = printed.filter((each) => !games.some((game) => refutes(game, each)));
  const seen = plausible.filter((each) =>
    new Set(games.flatMap((g) => agreements(g, each))).size > 1
  );
  if (seen.length > 0) return seen.length === 1 ? seen[0] : undefined;
  const named = plausible.filter(({ variable }) => hasShortScoreName(listing, variable));
  if (named.length === 1) return named[0];
  if (games.every(({ screens }) => screens.every(({ scores }) => scores.length === 0))) return;
  const marked: Printed[] = [];
  for (const each of plausible.slice(0, MOST_MARKED)) {
    const game = yield* play(autoPlayer, each);
    if (agreements(game, each).some((shown) => shown >= MARK)) marked.push(each);
  }
  return marked.length === 1 ? marked[0] : undefined;
}

/**
 * Returns the numbers, other than 0, that were shown beside the score's label while the variable
 * held them.
 */
function agreements({ values, screens }: BasicGame, { variable, times }: Printed): number[] {
  return screens.flatMap(({ sample, scores }) =>
    scores.filter((shown) => shown && shown === times * (values.get(variable)?.[sample] ?? NaN))
  );
}

/**
 * Whether the screen rules a variable out: the screen showed several scores, and most of them were
 * never in the variable.
 */
function refutes({ values, screens }: BasicGame, { variable, times }: Printed): boolean {
  const held = new Set(changesIn(values.get(variable)).map((value) => Math.round(value * times)));
  const shown = new Set(screens.flatMap(({ scores }) => scores).filter(Boolean));
  const unmatched = [...shown].filter((value) => !held.has(value)).length;
  return unmatched > 1 && 2 * unmatched > shown.size;
}

function isEnding(
  { walk, starts: [start] }: AutoPlayer,
  words: string,
  { strings }: Listing,
  games: BasicGame[],
  score: string,
): boolean {
  const letters = lettersOf(words);
  const isIn = (text: string): boolean => lettersOf(text).includes(letters);
  const isProse = (text: string): boolean =>
    isIn(text) && lettersOf(text).length > letters.length + MOST_OTHER_LETTERS;
  const opening = walk.scenes.filter(({ moment }) => moment.frames <= start.moment.frames);
  if (strings.some(isProse) || opening.some(({ text }) => text.some(isIn))) return false;
  const verdicts = games.flatMap((game) => {
    const { screens } = game;
    const first = screens.findIndex((screen) => screen.letters.includes(comparable(words)));
    if (first < 0) return [];
    const gone = screens.slice(first).find((screen) => !isIn(screen.letters));
    const last = gone ? gone.sample - SAMPLES_PER_SCREEN + 1 : Infinity;
    return verdictOn(game, score, screens[first].sample, last);
  });
  return verdicts.length > 0 && !verdicts.includes("goes on");
}

/**
 * Plays and records one game. If `marked` is given, that variable is raised by `MARK` whenever it
 * is below `MARK`.
 */
function* play(autoPlayer: AutoPlayer, marked?: Printed): Steps<BasicGame> {
  const { walker: { machine }, language } = autoPlayer;
  const screens: BasicGame["screens"] = [];
  const sample = (index: number): Map<string, number> => {
    const values = new Map<string, number>();
    for (const { name, sizes, get } of language.all(machine)) {
      if (sizes.length === 0 && !name.endsWith("$")) values.set(bare(name), Number(get(0)));
    }
    if (index % SAMPLES_PER_SCREEN === 0) {
      const rows = machine.screenText();
      const letters = comparable(rows.join("\n"));
      screens.push({ sample: index, scores: numbersLabelled("score", rows), letters });
    }
    const value = marked && values.get(marked.variable);
    if (value !== undefined && value < MARK) {
      writeValue(machine, language, { variable: marked!.variable }, value + MARK);
    }
    return values;
  };
  return { ...yield* autoPlayer.play(sample, WORK_PER_GAME), screens };
}
