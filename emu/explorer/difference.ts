/** Compares the screen after a key press with the screen when no key is pressed. */

import type { Control } from "./control.ts";

const BYTES_PER_WORD = 4;
/** A change to more of the screen than this is a new screen or a scroll, not one moving thing. */
export const LARGEST_SPRITE_SHARE = 0.08;

/** A machine's `screenMemory` as 32-bit words, which are quicker to compare than bytes. */
export type Screen = Int32Array;

export function asScreen(bytes: Uint8Array): Screen {
  return new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length / BYTES_PER_WORD);
}

/**
 * Measures what a key changed. `untouched` has the screens of a few frames around the same moment,
 * with no key pressed. Even an ignored key costs the program time and shifts its drawing by a frame
 * or so. So a part of the screen counts as changed only if it matches none of those screens.
 */
export function differenceFrom(
  untouched: readonly Screen[],
  screen: Screen,
): Omit<Control, "keys"> {
  const middleScreen = untouched[untouched.length >> 1];
  let count = 0;
  let effect = 0;
  for (let at = 0; at < screen.length; at++) {
    const word = screen[at];
    if (word === middleScreen[at] || isInAny(untouched, at, word)) continue;
    count++;
    effect = Math.imul(effect ^ at, 0x01000193) + word | 0;
  }
  return { share: count / screen.length, effect };
}

function isInAny(screens: readonly Screen[], at: number, word: number): boolean {
  for (const screen of screens) if (screen[at] === word) return true;
  return false;
}
