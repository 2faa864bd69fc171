/**
 * Lists the signs that the Teach panel offers for recognising a screen, each with any warning for
 * the user. A sign is the condition of a cue, such as words on the screen.
 */

import { livesName } from "./lessons.ts";
import { clockTime, type Moment } from "./moment.ts";
import type { Past } from "./past.ts";
import { lastLifeLost, phrasesOn, recordsOf, type Sign, type SignRecord } from "./signs.ts";

export interface Offer {
  sign: Sign;
  /** The frame from which the sign has been showing. */
  since: number;
  label: string;
  /** What the user should know before choosing this sign. */
  note: string;
  /** True if the round so far gives no reason to doubt the sign, so that it may be preselected. */
  isReliable: boolean;
}

const MOST_PHRASES = 6;
/** For the end of a round, phrases with these words are offered first. */
const ENDING_WORDS = /\b(over|dead|died|end|again|lose|lost)\b/i;
/** A last screen says these only after a good game. */
const RECORD_WORDS = /\b(top|high|hi|best|record|well done|congratulations)\b/i;

/**
 * Returns the offers for a moment, the most promising first. `isEnd` is true if the moment is the
 * end of a round.
 */
export async function offersAt(
  past: Past,
  moment: Moment,
  isEnd: boolean,
  signal?: AbortSignal,
): Promise<Offer[]> {
  const saysEnd = ({ sign }: SignRecord): number => Number(isEnd && ENDING_WORDS.test(sign.text!));
  const phrases = (await recordsOf(past, phrasesOn(moment), moment.frame, signal))
    .sort((a, b) =>
      saysEnd(b) - saysEnd(a) ||
      Number(a.earlier !== undefined) - Number(b.earlier !== undefined) || b.since - a.since
    )
    .map((record) => offerOf(record, moment, isEnd))
    .sort((a, b) => Number(b.isReliable) - Number(a.isReliable))
    .slice(0, MOST_PHRASES);
  if (isEnd) {
    const fall = await lastLifeLost(past, moment.frame, signal);
    const note = "The lives ran out just before this. The round can end when they do.";
    const byLives = fall ? [{ ...fall, label: "The lives run out", note, isReliable: true }] : [];
    const reliable = [...phrases.filter(({ isReliable }) => isReliable), ...byLives];
    return reliable.length > 0 ? reliable : phrases;
  }
  const name = livesName(past.run.cartridge.game);
  const lives = moment.values[name ?? ""];
  const label = `With ${lives} ${lives === 1 ? "life" : "lives"}`;
  const note = "It will show wherever no particular screen is known.";
  const broad = { since: moment.frame, note, isReliable: false };
  return [
    ...phrases,
    ...lives >= 0 ? [{ sign: { when: { [name!]: lives } }, label, ...broad }] : [],
    { sign: {}, label: "Any time", ...broad },
  ];
}

export function offerOf(record: SignRecord, moment: Moment, isEnd: boolean): Offer {
  const { sign, since, earlier, difference, showsInPlay } = record;
  const label = sign.text ? `“${sign.text}”` : "That part";
  const offer = (note: string, isReliable = true): Offer => ({
    sign,
    since,
    label,
    note,
    isReliable,
  });
  if (isEnd && record.missesScore) {
    return offer(
      `${label} shows after the score is cleared, so results would be 0. Mark something sooner.`,
      false,
    );
  }
  if (isEnd && RECORD_WORDS.test(sign.text ?? "") && !ENDING_WORDS.test(sign.text!)) {
    return offer(`${label} may show only after a good game. Mark something else.`, false);
  }
  if (isEnd && difference && !showsInPlay) {
    const [[name, value]] = Object.entries(difference);
    const condition = typeof value === "number" ? `${name} at ${value}` : "points scored";
    const note = `${label} also showed earlier, so it will count only with ${condition}.`;
    return { ...offer(note), sign: { ...sign, when: difference } };
  }
  if (earlier === undefined && !showsInPlay) {
    return offer(
      `${label} first showed at ${clockTime(since, moment)}. You can mark another part.`,
    );
  }
  const doubt = earlier === undefined
    ? `${label} has been there since ${clockTime(since, moment)}`
    : `${label} also showed at ${clockTime(earlier, moment)}`;
  return isEnd
    ? offer(`${doubt}, so rounds would end too soon. Mark something else.`, false)
    : offer(`${doubt}. You can mark another part.`);
}
