import { keysOn } from "../../emu/keys.ts";
import type { MachineSpec } from "../../emu/machine.ts";
import type { Pad } from "../run/game.ts";

const BLOCK = "1234QWERASDFZXCV";

/**
 * Returns the key of a four-by-four keypad that a keyboard key presses. The keyboard's block from 1
 * to V maps by position, and its number pad by digit.
 *
 * There is one exception. If a game's pad uses the keypad's 4, say, then the keyboard's 4 presses
 * it, unless a pad also needs the key in that position.
 */
export function keyInBlock(
  { keyboard }: Pick<MachineSpec, "keyboard">,
  pads: readonly (Pad | undefined)[],
  code: string,
): string | undefined {
  const keys = keyboard.flat();
  if (keys.length !== BLOCK.length) return undefined;
  if (/^Numpad\d$/.test(code)) return code.at(-1);
  const name = code.match(/^(?:Key|Digit)(.)$/)?.[1] ?? "?";
  const placed = keys[BLOCK.indexOf(name)]?.key;
  const used = pads.flatMap((pad) => pad ? keysOn(pad) : []);
  return placed && used.includes(name) && !used.includes(placed) ? name : placed;
}

/**
 * Returns the keyboard letter or digit that presses a keypad key, preferring the key's own name.
 */
export function typedAs(
  spec: Pick<MachineSpec, "keyboard">,
  pads: readonly (Pad | undefined)[],
  key: string,
): string | undefined {
  const presses = (name: string): boolean =>
    keyInBlock(spec, pads, `${/\d/.test(name) ? "Digit" : "Key"}${name}`) === key;
  return [key, ...BLOCK].find(presses);
}
