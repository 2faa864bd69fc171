/** Finds what tells one screen from the others, and checks it against the round so far. */

import {
  type PictureCondition,
  pictureCondition,
  type Screen,
  showsPicture,
} from "../../emu/values/picture.ts";
import type { When } from "../run/game.ts";
import type { Run } from "../run/run.ts";
import { livesName } from "./lessons.ts";
import { detailOf } from "./marking.ts";
import type { Moment } from "./moment.ts";
import type { Past } from "./past.ts";

/** The part of a cue that says when it holds. With no field, it always does. */
export interface Sign {
  text?: string;
  picture?: PictureCondition;
  when?: When;
}

/** When a sign showed in the round, up to a moment at which it does. */
export interface SignRecord {
  sign: Sign;
  /** The frame from which it has been showing, blinking apart. */
  since: number;
  /** A frame at which it showed on an earlier occasion. */
  earlier?: number;
  /** It stayed while the score or the lives changed, or it was there before any key was pressed. */
  showsInPlay: boolean;
}

const FRAMES_PER_LOOK = 10;
/** Five minutes, which takes a second or two to play again. */
const CHECKED_FRAMES = 15_000;
/** A message that is gone for longer than this has not merely blinked. */
const LONGEST_BLINK_FRAMES = 100;
/** A game may go on adding up a bonus for this long after its last message appears. */
const SETTLING_FRAMES = 150;
const FEWEST_LETTERS = 4;
const LONGEST_PHRASE = 32;
/** How long before its last screen a game may take away the last life. */
const DYING_FRAMES = 750;

/** The phrases on a screen. Numbers are left out, since they differ from round to round. */
export function phrasesOn({ rows }: Pick<Moment, "rows">): Sign[] {
  const phrases = rows.flatMap((row) => row.match(/[a-z](?:[',-]? {0,2}[a-z])+/gi) ?? [])
    .map((phrase) => phrase.replace(/ +/g, " ").slice(0, LONGEST_PHRASE).trim())
    .filter((phrase) => phrase.replace(/[^a-z]/gi, "").length >= FEWEST_LETTERS)
    // A row of one letter is scenery.
    .filter((phrase) => new Set(phrase.replace(/[^a-z]/gi, "")).size > 2);
  return [...new Set(phrases)].map((text) => ({ text }));
}

/** The screen cut into tiles, without the blank ones. */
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

/** `signs` are words or pictures that show at `frame`. */
export async function recordsOf(past: Past, signs: Sign[], frame: number): Promise<SignRecord[]> {
  if (signs.length === 0) return [];
  const { game } = past.run.cartridge;
  const watched = [game.score?.current, livesName(game)].filter((name) => name !== undefined);
  const span = { from: frame - CHECKED_FRAMES, to: frame, every: FRAMES_PER_LOOK };
  const looks = await past.visit(span, (copy) => ({
    frame: copy.frame,
    shown: shownOf(copy, signs),
    values: watched.map((name) => copy.value(name)).join(),
  }));
  const lastChange = looks.findLast(({ values }) => values !== looks.at(-1)!.values)?.frame ?? 0;
  const firstPress = past.run.journal.events.at(0) ?? 0;
  return signs.map((sign, index) => {
    let since = frame;
    const earlier = looks.filter(({ shown }) => shown[index]).findLast((look) => {
      if (since - look.frame > LONGEST_BLINK_FRAMES) return true;
      since = look.frame;
    })?.frame;
    const showsInPlay = since + SETTLING_FRAMES < lastChange || since < firstPress;
    return { sign, since, earlier, showsInPlay };
  });
}

function shownOf({ machine }: Run, signs: Sign[]): boolean[] {
  const squeezed = (text: string): string => text.replaceAll(" ", "").toUpperCase();
  const words = signs.some(({ text }) => text) ? squeezed(machine.screenText().join("\n")) : "";
  return signs.map(({ text = "", picture }) =>
    picture ? showsPicture(machine, picture) : words.includes(squeezed(text))
  );
}

/** The number that the lives fell to shortly before `frame`, if that was the end of them. */
export async function lastLifeLost(past: Past, frame: number): Promise<Sign | undefined> {
  const name = livesName(past.run.cartridge.game);
  if (!name) return undefined;
  const span = { from: frame - DYING_FRAMES, to: frame, every: 1 };
  const lives = await past.visit(span, (copy) => copy.value(name));
  const fall = lives.findLastIndex((left, index) => left === lives[index - 1] - 1);
  // A game that counts the spare lives plays on at 0, and one that counts down to -1 shows that.
  const isLast = fall > 0 && lives[fall] <= 0;
  return isLast ? { when: { [name]: { fallsTo: lives[fall] } } } : undefined;
}
