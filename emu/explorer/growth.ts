/**
 * Adds keys to a pad during play, when the program reads keys that the explorer's first search did
 * not find.
 */

import { keysOn } from "../keys.ts";
import type { MachineSpec } from "../machine.ts";
import { isSpecific, keyOf } from "./control.ts";
import { type Button, type FoundPad, labelOf } from "./pad.ts";
import type { Scene } from "./scene.ts";
import { steeringOf } from "./steering.ts";

/**
 * A scene with more new keys than this is taken to be asking for a name or a password, so the pad
 * does not grow.
 */
const MOST_NEW_KEYS = 8;

/**
 * Returns the pad with a scene's new keys added, or undefined if there are none to add. No key is
 * ever removed. `most` is the number of buttons that fit.
 */
export function grownPad<Pad extends FoundPad>(
  pad: Pad,
  { controls, seesChords }: Pick<Scene, "controls" | "seesChords">,
  spec: MachineSpec,
  most: number,
): Pad | undefined {
  const known = keysOn(pad);
  const specific = controls.filter(isSpecific);
  const newKeys = specific.filter(({ keys }) => !keys.some((key) => known.includes(key))).map(
    keyOf,
  );
  if (newKeys.length === 0 || newKeys.length > MOST_NEW_KEYS) return;

  const keysRead = specific.flatMap(({ keys }) => keys);
  const steering = steeringOf({ scenes: [keysRead], meanings: [], movements: new Map() }, spec);
  const before = Object.entries(pad.directions ?? {});
  // A conventional layout, such as QAOP, is enough evidence to extend two directions to four. It is
  // not enough to give directions to a pad that has none.
  const isCompleted = before.length === 2 && Object.keys(steering.directions).length === 4 &&
    before.every((entry) => Object.entries(steering.directions).join(" ").includes(`${entry}`));
  const directions = isCompleted ? steering.directions : pad.directions;
  const arrows = Object.values(directions ?? {});
  const isNoArrow = ({ key }: Button): boolean => !arrows.includes(key);

  const buttons = pad.buttons.filter(isNoArrow);
  const more = pad.more?.filter(isNoArrow) ?? [];
  const isInPlay = arrows.length === 0 || arrows.some((key) => keysRead.includes(key));
  for (const key of newKeys.filter((key) => !arrows.includes(key))) {
    const isMain = isInPlay && key !== "ESCAPE" && !steering.alternatives.includes(key);
    (isMain && buttons.length < most - 1 ? buttons : more).push({ key, label: labelOf(key) });
  }
  // The "More keys" button takes the place of one ordinary button.
  if (more.length > 0) more.unshift(...buttons.splice(most - 1));
  return {
    ...pad,
    ...isCompleted && { directions, diagonals: seesChords },
    buttons,
    more: more.length > 0 ? more : undefined,
  };
}
