/**
 * Adds keys to a found pad during play, when the program reads keys that the first search did not
 * reach.
 */

import { keysOn } from "../keys.ts";
import type { MachineSpec } from "../machine.ts";
import { isSpecific, keyOf } from "./control.ts";
import { type Button, type FoundPad, labelOf } from "./pad.ts";
import type { Scene } from "./scene.ts";
import { steeringOf } from "./steering.ts";

/** A scene with more new keys than this is taking a name or a password. */
const MOST_NEW_KEYS = 8;

/** Returns undefined if the scene reads no key that the pad lacks. No key ever leaves a pad. */
export function grownPad<Pad extends FoundPad>(
  pad: Pad,
  { controls, seesChords }: Pick<Scene, "controls" | "seesChords">,
  spec: MachineSpec,
  most: number,
): Pad | undefined {
  const known = keysOn(pad);
  const specific = controls.filter(isSpecific);
  const fresh = specific.filter(({ keys }) => !keys.some((key) => known.includes(key))).map(keyOf);
  if (fresh.length === 0 || fresh.length > MOST_NEW_KEYS) return;

  const read = specific.flatMap(({ keys }) => keys);
  const steering = steeringOf({ scenes: [read], meanings: [], movements: new Map() }, spec);
  const before = Object.entries(pad.directions ?? {});
  // A conventional layout is enough to extend two directions to four, but not to give a pad its
  // first two.
  const isCompleted = before.length === 2 && Object.keys(steering.directions).length === 4 &&
    before.every((entry) => Object.entries(steering.directions).join(" ").includes(`${entry}`));
  const directions = isCompleted ? steering.directions : pad.directions;
  const arrows = Object.values(directions ?? {});
  const isNoArrow = ({ key }: Button): boolean => !arrows.includes(key);

  const buttons = pad.buttons.filter(isNoArrow);
  const more = pad.more?.filter(isNoArrow) ?? [];
  const isInPlay = arrows.length === 0 || arrows.some((key) => read.includes(key));
  for (const key of fresh.filter((key) => !arrows.includes(key))) {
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
