/** Something that the player can do at one moment, and the keys that each do it. */
export interface Control {
  keys: string[];
  /** The share of the screen that it changes at once. A key that is read may change nothing. */
  share: number;
  /** Equal for controls that change the screen in the same way. */
  effect: number;
}

/** What starts a game or answers a question, likeliest first. */
export const LIKELY_KEYS = "SPACE FIRE RETURN 5 1 0 N Y S P 2".split(" ");
/** A digit and its function key give the same character, as do X and the CPC's fire button. */
const MOST_SYNONYMS = 2;
const MOST_TWINS = 4;
/** The ten digits and their ten function keys. */
const LONGEST_RANGE = 20;

/** For a key that is known to be read, though it has not been seen to change anything. */
export function controlOf(key: string): Control {
  return { keys: [key], share: 0, effect: 0 };
}

/** False for "press any key", and for whatever a program does with keys that it has no use for. */
export function isSpecific({ keys, share }: Control): boolean {
  return keys.length <= (share > 0 ? MOST_TWINS : MOST_SYNONYMS);
}

/** The letters and digits of a control that takes a range of them, such as 1 to 9. */
export function rangeOf({ keys }: Control, keysOnMachine: number): string[] {
  const characters = keys.filter((key) => /^[A-Z\d]$/.test(key));
  // A search that is short of time tries only the likely keys, so a mixture of those is any key.
  const isAnyKey = keys.length > Math.min(keysOnMachine / 2, LONGEST_RANGE) ||
    keys.includes("SPACE");
  return characters.length > 1 && !isAnyKey ? characters : [];
}

/** A control's keys, without the function keys that merely type its digits. */
export function namesOf({ keys }: Control): string[] {
  return keys.filter((key) => !/^F\d$/.test(key) || !keys.includes(key[1]));
}

/** From 1 for the likeliest key down to 0. */
export function likelihoodOf(key: string): number {
  return LIKELY_KEYS.includes(key) ? 1 - LIKELY_KEYS.indexOf(key) / LIKELY_KEYS.length : 0;
}

/** Of the keys of a control, the one that a program's own instructions probably name. */
export function keyOf({ keys }: Pick<Control, "keys">): string {
  const rank = (key: string): number =>
    // The CPC's fire button also types an X.
    (key === "FIRE" && keys.includes("X") ? -1 : likelihoodOf(key)) - key.length / 1000;
  return keys.reduce((best, key) => rank(key) > rank(best) ? key : best);
}
