/** Compares the screen after a key press with the screen that no press gives. */

import type { Control } from "./control.ts";

const BYTES_A_WORD = 4;
/** A change to more of the screen than this is a new screen or a scroll, not one moving thing. */
export const LARGEST_SPRITE_SHARE = 0.08;

/** A machine's `screenMemory`, in words, which are quicker to compare. */
export type Screen = Int32Array;

export function asScreen(bytes: Uint8Array): Screen {
  return new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length / BYTES_A_WORD);
}

/**
 * `untouched` is a few frames around the same moment. Even a key that a program ignores costs it
 * time, so what merely comes a little early or late is no difference.
 */
export function differenceFrom(
  untouched: readonly Screen[],
  screen: Screen,
): Omit<Control, "keys"> {
  const likeliest = untouched[untouched.length >> 1];
  let count = 0;
  let effect = 0;
  for (let at = 0; at < screen.length; at++) {
    const word = screen[at];
    if (word === likeliest[at] || isInAny(untouched, at, word)) continue;
    count++;
    effect = Math.imul(effect ^ at, 0x01000193) + word | 0;
  }
  return { share: count / screen.length, effect };
}

function isInAny(screens: readonly Screen[], at: number, word: number): boolean {
  for (const screen of screens) if (screen[at] === word) return true;
  return false;
}
