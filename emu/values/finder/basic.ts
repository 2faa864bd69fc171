/** Finds a BASIC game's score, lives and end: from its listing, and then by playing it. */

import type { Steps } from "../../headless.ts";
import { writeValue } from "../entry.ts";
import type { NamedVariable } from "../place.ts";
import { countsDown, endsGames, verdictOn } from "./endings.ts";
import type { FoundValues } from "./found.ts";
import { type Arcade, changesIn, type Game } from "./games.ts";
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
/** No game reaches this by chance, and it fits wherever a score of three digits does. */
const MARK = 370;
/** With more letters than these besides, the words of an ending are part of the instructions. */
const MOST_OTHER_LETTERS = 26;

interface BasicGame extends Game {
  screens: { sample: number; scores: number[]; letters: string }[];
}

export function* findInBasic(arcade: Arcade): Steps<FoundValues> {
  const { walker, walker: { machine }, language, starts } = arcade;
  walker.goTo(starts[0].moment);
  const listing = readListing(language.listing!(machine), machine.spec.id === "cpc");
  const printed = printedCounters("score", listing);
  if (printed.length === 0) return {};

  const games: BasicGame[] = [];
  while (games.length < GAMES) games.push(yield* play(arcade));
  const score = yield* chooseScore(arcade, listing, printed, games);
  if (!score) return {};
  const lives = printedCounters("lives", listing)
    .filter(({ variable, isLabelled }) => isLabelled && countsDown(games, variable));
  const text = ENDINGS.find((words) => isEnding(arcade, words, listing, games, score.variable));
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
  arcade: Arcade,
  listing: Listing,
  printed: Printed[],
  games: BasicGame[],
): Steps<Printed | undefined> {
  const labelled = printed.filter(({ isLabelled }) => isLabelled);
  // Two labelled scores are two players'.
  if (labelled.length > 1) return;
  if (labelled.length === 1) {
    return games.some((game) => refutes(game, labelled[0])) ? undefined : labelled[0];
  }

  const sound = printed.filter((each) => !games.some((game) => refutes(game, each)));
  const seen = sound.filter((each) => new Set(games.flatMap((g) => agreements(g, each))).size > 1);
  if (seen.length > 0) return seen.length === 1 ? seen[0] : undefined;
  const named = sound.filter(({ variable }) => hasShortScoreName(listing, variable));
  if (named.length === 1) return named[0];
  if (games.every(({ screens }) => screens.every(({ scores }) => scores.length === 0))) return;
  const marked: Printed[] = [];
  for (const each of sound.slice(0, MOST_MARKED)) {
    const game = yield* play(arcade, each);
    if (agreements(game, each).some((shown) => shown >= MARK)) marked.push(each);
  }
  return marked.length === 1 ? marked[0] : undefined;
}

/** The numbers other than 0 that stood by the score's label while the variable held them. */
function agreements({ values, screens }: BasicGame, { variable, times }: Printed): number[] {
  return screens.flatMap(({ sample, scores }) =>
    scores.filter((shown) => shown && shown === times * (values.get(variable)?.[sample] ?? NaN))
  );
}

/** The screen's score took several values, and most of them were never the variable's. */
function refutes({ values, screens }: BasicGame, { variable, times }: Printed): boolean {
  const held = new Set(changesIn(values.get(variable)).map((value) => Math.round(value * times)));
  const shown = new Set(screens.flatMap(({ scores }) => scores).filter(Boolean));
  const strangers = [...shown].filter((value) => !held.has(value)).length;
  return strangers > 1 && 2 * strangers > shown.size;
}

function isEnding(
  { walk, starts: [start] }: Arcade,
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
    const first = screens.findIndex((screen) => screen.letters.includes(words.replaceAll(" ", "")));
    if (first < 0) return [];
    const gone = screens.slice(first).find((screen) => !isIn(screen.letters));
    const last = gone ? gone.sample - SAMPLES_PER_SCREEN + 1 : Infinity;
    return verdictOn(game, score, screens[first].sample, last);
  });
  return verdicts.length > 0 && !verdicts.includes("goes on");
}

/** With `marked`, that variable is raised by `MARK` whenever it is lower. */
function* play(arcade: Arcade, marked?: Printed): Steps<BasicGame> {
  const { walker: { machine }, language } = arcade;
  const screens: BasicGame["screens"] = [];
  const sample = (index: number): Map<string, number> => {
    const values = new Map<string, number>();
    for (const { name, sizes, get } of language.all(machine)) {
      if (sizes.length === 0 && !name.endsWith("$")) values.set(bare(name), Number(get(0)));
    }
    if (index % SAMPLES_PER_SCREEN === 0) {
      const rows = machine.screenText();
      // This is how a cue compares its text.
      const letters = rows.join("\n").replaceAll(" ", "").toUpperCase();
      screens.push({ sample: index, scores: numbersLabelled("score", rows), letters });
    }
    const value = marked && values.get(marked.variable);
    if (value !== undefined && value < MARK) {
      writeValue(machine, language, { variable: marked!.variable }, value + MARK);
    }
    return values;
  };
  return { ...yield* arcade.play(sample, WORK_PER_GAME), screens };
}
