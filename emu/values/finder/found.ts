import { type Entry, entryOf } from "../entry.ts";
import type { Place } from "../place.ts";

/** The values that were found by playing a program. Anything doubtful is left out. */
export interface FoundValues {
  score?: Place;
  /** The place of the hundreds, if `score` holds only the last two digits. */
  hundreds?: Place;
  /**
   * Set only if the program itself labels the value as lives, or with a word such as "men" or
   * "ships".
   */
  lives?: Place;
  /** The game is over when `text` is on the screen, or when the value at `countdown` falls to 0. */
  ending?: { text: string } | { countdown: Place };
}

/** These are fields of game.json, as an author would write them. */
export interface Declarations {
  memory: Record<string, Entry | { value: string }>;
  cues?: {
    when?: Record<string, { min: number } | { fallsTo: number }>;
    text?: string;
    hint?: string;
    over?: string;
  }[];
  score: { current: string };
}

const OUTCOME = "Game over";

export function declarationsOf(
  { score, hundreds, lives, ending }: FoundValues,
): Declarations | undefined {
  if (!score) return undefined;
  const memory: Declarations["memory"] = hundreds
    ? {
      hundreds: entryOf(hundreds),
      rest: entryOf(score),
      score: { value: "hundreds * 100 + rest" },
    }
    : { score: entryOf(score) };
  const cues: Declarations["cues"] = [];
  if (lives) memory.lives = entryOf(lives);
  if (ending && "text" in ending) cues.push({ text: ending.text, over: OUTCOME });
  else if (ending) {
    const name = JSON.stringify(ending.countdown) === JSON.stringify(lives) ? "lives" : "countdown";
    memory[name] = entryOf(ending.countdown);
    cues.push({ when: { [name]: { fallsTo: 0 } }, over: OUTCOME });
  }
  if (lives) cues.push({ when: { lives: { min: 1 } }, hint: "{lives} {lives:life|lives} left" });
  return { memory, ...cues.length > 0 && { cues }, score: { current: "score" } };
}
