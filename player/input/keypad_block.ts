import type { MachineSpec } from "../../emu/machine.ts";
import type { Pad } from "../run/game.ts";

const BLOCK = "1234QWERASDFZXCV";

/**
 * The key of a four-by-four keypad that a keyboard key presses. The block from 1 to V goes by
 * position, and the number pad by digit. A key in the block whose own name is on a pad keeps that
 * name, as 4 does for left, unless a pad also needs the key at its position.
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
  const used = pads.flatMap((pad) =>
    pad
      ? [
        ...Object.values(pad.directions ?? {}),
        ...[...pad.buttons, ...pad.more ?? []].map(({ key }) => key),
      ]
      : []
  );
  return placed && used.includes(name) && !used.includes(placed) ? name : placed;
}

/** The letter or digit in the block that presses a keypad's key, preferring the key's own name. */
export function typedAs(
  spec: Pick<MachineSpec, "keyboard">,
  pads: readonly (Pad | undefined)[],
  key: string,
): string | undefined {
  const presses = (name: string): boolean =>
    keyInBlock(spec, pads, `${/\d/.test(name) ? "Digit" : "Key"}${name}`) === key;
  return [key, ...BLOCK].find(presses);
}
