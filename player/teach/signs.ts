/**
 * Finds signs by which a screen can be recognised, such as its words, and checks them against the
 * round so far.
 */

import { crc32 } from "../../emu/crc32.ts";
import {
  type PictureCondition,
  pictureCondition,
  type Screen,
  showsPicture,
} from "../../emu/values/picture.ts";
import { comparable } from "../../emu/values/screen_words.ts";
import type { Game, When } from "../run/game.ts";
import type { Run } from "../run/run.ts";
import { FRAMES_PER_PICTURE } from "../run/watch.ts";
import { livesName } from "./lessons.ts";
import { detailOf } from "./marking.ts";
import type { Moment } from "./moment.ts";
import type { Past } from "./past.ts";

/** The part of a cue that says when the cue applies. A sign with no fields always applies. */
export interface Sign {
  text?: string;
  picture?: PictureCondition;
  when?: When;
}

/** The history of a sign in the round, up to a moment at which it is showing. */
export interface SignRecord {
  sign: Sign;
  /** The frame from which the sign has been showing, ignoring blinks. */
  since: number;
  /** A frame at which the sign showed before, other than at the end of an earlier game. */
  earlier?: number;
  /**
   * A condition that holds this time but did not hold when the sign showed before. It can tell game
   * over from a title screen that has the same words.
   */
  difference?: When;
  /**
   * True if the sign stayed on the screen while the score or the lives changed, or was already
   * showing before any key was pressed.
   */
  showsInPlay: boolean;
  /** The score had just gone back to 0 by the time that a cue would have noticed it. */
  missesScore: boolean;
}

/** The score and the lives at a frame. Either is NaN if it has not been taught. */
interface Tally {
  frame: number;
  score: number;
  lives: number;
}

const FRAMES_PER_LOOK = 10;
/** How far back a sign is checked: five minutes, which takes a second or two to replay. */
const CHECKED_FRAMES = 15_000;
/** A sign that is gone for longer than this has disappeared, and not merely blinked. */
const LONGEST_BLINK_FRAMES = 100;
/** A game may go on adding up a bonus for this long after its last message appears. */
const SETTLING_FRAMES = 150;
/** A cue takes this many frames to end a round, since a picture is not checked on every frame. */
const NOTICE_FRAMES = { text: 2, picture: FRAMES_PER_PICTURE + 2 };
const LOOKS_TO_CLEAR = 5;
const FEWEST_LETTERS = 4;
const LONGEST_PHRASE = 32;
/** A game may take away the last life up to this long before it shows its last screen. */
const DYING_FRAMES = 400;
const IDLE_FRAMES = 3000;

/** The phrases on a screen. Numbers are left out, since they differ from round to round. */
export function phrasesOn({ rows }: Pick<Moment, "rows">): Sign[] {
  const phrases = rows.flatMap((row) => row.match(/[a-z](?:[',-]? {0,2}[a-z])+/gi) ?? [])
    .map((phrase) => phrase.replace(/ +/g, " ").slice(0, LONGEST_PHRASE).trim())
    .filter((phrase) => phrase.replace(/[^a-z]/gi, "").length >= FEWEST_LETTERS)
    // A run of only one or two different letters is scenery, not words.
    .filter((phrase) => new Set(phrase.replace(/[^a-z]/gi, "")).size > 2);
  return [...new Set(phrases)].map((text) => ({ text }));
}

/** Cuts the screen into tiles, and returns a sign for each tile that is not blank. */
export function tilesOn(screen: Screen, columns: number, rows: number): Sign[] {
  const { paper } = screen.spec.picture;
  const [width, height] = [paper.width / columns, paper.height / rows];
  return Array.from({ length: columns * rows }, (_, index) =>
    pictureCondition(screen, {
      x: paper.x + index % columns * width,
      y: paper.y + Math.floor(index / columns) * height,
      width,
      height,
    })).filter((picture) => detailOf(screen, picture).edges > 0).map((picture) => ({ picture }));
}

/** Returns each sign's history in the round. `signs` are words or pictures that show at `frame`. */
export async function recordsOf(
  past: Past,
  signs: Sign[],
  frame: number,
  signal?: AbortSignal,
): Promise<SignRecord[]> {
  if (signs.length === 0) return [];
  const span = { from: frame - CHECKED_FRAMES, to: frame, every: FRAMES_PER_LOOK, signal };
  const looks = await past.visit(
    span,
    (copy) => ({ ...tallyOf(copy), shown: shownOf(copy, signs) }),
  );
  const last = looks.at(-1)!;
  const lastChange = looks.findLast((look) => !isSameTally(look, last))?.frame ?? 0;
  const firstPress = past.run.journal.events.at(0) ?? 0;
  const endings = earlierEndings(looks);
  return Promise.all(signs.map(async (sign, index) => {
    const showings = looks.filter(({ shown }) => shown[index]);
    let since = frame;
    while (since - (showings.at(-1)?.frame ?? -Infinity) <= LONGEST_BLINK_FRAMES) {
      since = showings.pop()!.frame;
    }
    const first = looks.find((look) => look.frame === since) ?? last;
    // A sign that showed before any key was pressed is on the title screen. Only those showings are
    // compared with this one, since its later showings were the ends of earlier games.
    const atTitle = showings.filter((look) => look.frame <= firstPress);
    return {
      sign,
      since,
      earlier: showings.findLast((look) => !endings.has(look))?.frame,
      difference: differenceOf(
        past.run.cartridge.game,
        first,
        atTitle.length > 0 ? atTitle : showings,
      ),
      showsInPlay: since + SETTLING_FRAMES < lastChange || since < firstPress,
      missesScore: first.score === 0 &&
        looks.some(({ frame, score }) =>
          score > 0 && frame < since && frame >= since - DYING_FRAMES
        ) &&
        await scoreWhenNoticed(past, sign, since, signal) === 0,
    };
  }));
}

/** `since` is the first look at which the sign showed, so it appeared a few frames before. */
async function scoreWhenNoticed(
  past: Past,
  sign: Sign,
  since: number,
  signal?: AbortSignal,
): Promise<number> {
  const delay = NOTICE_FRAMES[sign.picture ? "picture" : "text"];
  const span = { from: since - FRAMES_PER_LOOK, to: since + delay, every: 1, signal };
  const looks = await past.visit(
    span,
    (copy) => ({ ...tallyOf(copy), isShown: shownOf(copy, [sign])[0] }),
  );
  const appeared = looks.findIndex(({ isShown }) => isShown);
  return (looks[appeared + delay - 1] ?? looks.at(-1)).score;
}

/** Returns the moments at which an earlier game had its final score, before that went back to 0. */
function earlierEndings(tallies: Tally[]): Set<Tally> {
  const endings = new Set<Tally>();
  for (let at = tallies.length - 2; at >= 0; at--) {
    const [now, next] = [tallies[at], tallies[at + 1]];
    const isFinal = next.score === 0 || endings.has(next) && isSameTally(now, next);
    if (now.score > 0 && isFinal) endings.add(now);
  }
  // A new game may clear its score a moment before it clears the screen.
  const isJustAfter = (at: number): boolean =>
    tallies.slice(Math.max(at - LOOKS_TO_CLEAR, 0), at).some((each) => endings.has(each));
  return new Set(tallies.filter((each, at) => endings.has(each) || !each.score && isJustAfter(at)));
}

function tallyOf(copy: Run): Tally {
  const { game } = copy.cartridge;
  const [score, lives] = [game.score?.current, livesName(game)].map((name = "") =>
    copy.value(name)
  );
  return { frame: copy.frame, score, lives };
}

function isSameTally(a: Tally, b: Tally): boolean {
  return Object.is(a.score, b.score) && Object.is(a.lives, b.lives);
}

/**
 * Finds a condition on the lives or the score that is true now but was false at every earlier
 * showing. The lives are tried first, since they work even if the player scored nothing.
 */
function differenceOf(game: Game, now: Tally, before: Tally[]): When | undefined {
  if (before.length === 0) return undefined;
  if (now.lives >= 0 && before.every(({ lives }) => lives !== now.lives)) {
    return { [livesName(game)!]: now.lives };
  }
  if (now.score > 0 && before.every(({ score }) => !score)) {
    return { [game.score!.current]: { min: 1 } };
  }
}

function shownOf({ machine }: Run, signs: Sign[]): boolean[] {
  const words = signs.some(({ text }) => text) ? comparable(machine.screenText().join("\n")) : "";
  return signs.map(({ text = "", picture }) =>
    picture ? showsPicture(machine, picture) : words.includes(comparable(text))
  );
}

/**
 * Finds the loss of the last life shortly before `frame`, unless play seems to have gone on after
 * it.
 */
export async function lastLifeLost(
  past: Past,
  frame: number,
  signal?: AbortSignal,
): Promise<Pick<SignRecord, "sign" | "since"> | undefined> {
  const name = livesName(past.run.cartridge.game);
  if (!name) return undefined;
  // The user may have waited on a still last screen before reporting the end, so the search starts
  // from when that screen appeared.
  const span = { from: frame - IDLE_FRAMES, to: frame, every: FRAMES_PER_LOOK, signal };
  // Machine code can show other memory than the usual screen, so the picture itself is compared.
  const screens = await past.visit(
    span,
    (copy) => [copy.frame, crc32(copy.machine.picture.pixels)],
  );
  const [stillSince = frame] = screens.findLast(([, screen]) => screen !== screens.at(-1)![1]) ??
    [];
  const tallies = await past.visit(
    { from: stillSince - DYING_FRAMES, to: frame, every: 1, signal },
    tallyOf,
  );
  const at = tallies.findLastIndex(({ lives }, index) => lives === tallies[index - 1]?.lives - 1);
  const fall: Tally | undefined = tallies[at];
  if (!fall || fall.lives > 0) return undefined;
  // Reaching 0 is not the end if the game counts only spare lives. Such a game scores on at 0, or
  // wraps round to 255.
  const playedOn = tallies.slice(at).some(({ score, lives }) => score > fall.score || lives >= 255);
  return playedOn
    ? undefined
    : { sign: { when: { [name]: { fallsTo: fall.lives } } }, since: fall.frame };
}
