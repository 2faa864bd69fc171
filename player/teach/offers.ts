/** The ways to know a moment again that the Teach panel offers, each with what speaks against it. */

import { livesName } from "./lessons.ts";
import { clockTime, type Moment } from "./moment.ts";
import type { Past } from "./past.ts";
import { lastLifeLost, phrasesOn, recordsOf, type Sign, type SignRecord } from "./signs.ts";

export interface Offer {
  sign: Sign;
  label: string;
  /** What the user should know before choosing it. */
  note: string;
  /** The round so far gives no reason to doubt it, so it may be chosen for the user. */
  isSound: boolean;
}

const MOST_PHRASES = 6;
/** Words that say the most about an end come first. */
const ENDING_WORDS = /\b(over|dead|died|end|again|lose|lost)\b/i;

/** The best first. `isEnd` asks for ways to know that the round is over. */
export async function offersAt(past: Past, moment: Moment, isEnd: boolean): Promise<Offer[]> {
  const saysEnd = ({ sign }: SignRecord): number => Number(isEnd && ENDING_WORDS.test(sign.text!));
  const phrases = (await recordsOf(past, phrasesOn(moment), moment.frame))
    .sort((a, b) => saysEnd(b) - saysEnd(a) || b.since - a.since)
    .map((record) => offerOf(record, moment, isEnd))
    .sort((a, b) => Number(b.isSound) - Number(a.isSound))
    .slice(0, MOST_PHRASES);
  if (isEnd) {
    const sign = await lastLifeLost(past, moment.frame);
    const note = "The lives ran out just before this. The round can end when they do.";
    const byLives = sign ? [{ sign, label: "The lives run out", note, isSound: true }] : [];
    return [...phrases.filter(({ isSound }) => isSound), ...byLives];
  }
  const name = livesName(past.run.cartridge.game);
  const lives = moment.values[name ?? ""];
  const label = `With ${lives} ${lives === 1 ? "life" : "lives"}`;
  const note = "It will show whenever no other screen is known.";
  return [
    ...phrases,
    ...lives >= 0 ? [{ sign: { when: { [name!]: lives } }, label, note, isSound: false }] : [],
    { sign: {}, label: "Any time", note, isSound: false },
  ];
}

export function offerOf(
  { sign, since, earlier, showsInPlay }: SignRecord,
  moment: Moment,
  isEnd: boolean,
): Offer {
  const label = sign.text ? `“${sign.text}”` : "That part";
  const doubt = earlier !== undefined
    ? `${label} also showed at ${clockTime(earlier, moment)}`
    : showsInPlay && `${label} has been there since ${clockTime(since, moment)}`;
  const isSound = !isEnd || !doubt;
  const note = !isSound
    ? `${doubt}, so rounds would end too soon. Mark something else.`
    : `${
      doubt || `${label} first showed at ${clockTime(since, moment)}`
    }. You can mark another part.`;
  return { sign, label, note, isSound };
}
