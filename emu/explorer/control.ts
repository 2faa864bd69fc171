/** One action that the player can take at one moment. Any one of `keys` performs the action. */
export interface Control {
  keys: string[];
  /**
   * The fraction of the screen that the action changes at once. This can be 0 even though the
   * program reads the key.
   */
  share: number;
  /** A hash of the change to the screen. It is equal for controls that make the same change. */
  effect: number;
}

/** The keys that usually start a game or answer a question, likeliest first. */
export const LIKELY_KEYS = "SPACE FIRE RETURN 5 1 0 N Y S P 2".split(" ");
/**
 * A control that changes nothing on the screen counts as specific (see `isSpecific`) with at most
 * this many keys. Two keys can type the same character: a digit and its function key, or X and the
 * CPC's fire button.
 */
const MOST_KEYS_IF_INVISIBLE = 2;
/** A control that does change the screen counts as specific with at most this many keys. */
const MOST_KEYS_IF_VISIBLE = 4;
/** The most keys in a range, such as 0 to 9: the ten digits and their ten function keys. */
const LONGEST_RANGE = 20;

/**
 * Makes a control for a key that the program reads, but that has not been seen to change anything.
 */
export function controlOf(key: string): Control {
  return { keys: [key], share: 0, effect: 0 };
}

/**
 * Whether a control belongs to a few particular keys. It is false for "press any key", and for
 * whatever a program does with the keys that it ignores.
 */
export function isSpecific({ keys, share }: Control): boolean {
  return keys.length <= (share > 0 ? MOST_KEYS_IF_VISIBLE : MOST_KEYS_IF_INVISIBLE);
}

/** Returns the letters and digits of a control that accepts a range of them, such as 1 to 9. */
export function rangeOf({ keys }: Control, keysOnMachine: number): string[] {
  const characters = keys.filter((key) => /^[A-Z\d]$/.test(key));
  // A quick search tries only the likely keys, so "any key" may show up as a short list. A list
  // that includes Space is therefore taken to mean any key.
  const isAnyKey = keys.length > Math.min(keysOnMachine / 2, LONGEST_RANGE) ||
    keys.includes("SPACE");
  return characters.length > 1 && !isAnyKey ? characters : [];
}

/** A control's keys, without the function keys that merely type its digits. */
export function namesOf({ keys }: Control): string[] {
  return keys.filter((key) => !/^F\d$/.test(key) || !keys.includes(key[1]));
}

/** How likely a key is to start a game, from 1 for the likeliest down to 0. */
export function likelihoodOf(key: string): number {
  return LIKELY_KEYS.includes(key) ? 1 - LIKELY_KEYS.indexOf(key) / LIKELY_KEYS.length : 0;
}

/** Picks the key, of all a control's keys, that the program's instructions would probably name. */
export function keyOf({ keys }: Pick<Control, "keys">): string {
  const rank = (key: string): number =>
    // The CPC's fire button also types an X. If both keys work, the program is reading X, so FIRE
    // ranks last.
    (key === "FIRE" && keys.includes("X") ? -1 : likelihoodOf(key)) - key.length / 1000;
  return keys.reduce((best, key) => rank(key) > rank(best) ? key : best);
}
