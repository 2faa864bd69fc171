/** Pads for programs that do not declare their own. */

import type { MachineSpec } from "../../emu/machine.ts";
import type { Game, Pad } from "../run/game.ts";

export interface PadChoice {
  /** The id is stored in library entries, so it must never change. */
  id: string;
  label: string;
  /** Absent for the choice that shows the whole keyboard. */
  pad?: Pad;
}

/**
 * The most buttons on a pad made by `joinedPads`. It is above the usual limit, because that one pad
 * must serve for the whole game.
 */
const MOST_JOINED_BUTTONS = 8;

/** With this choice the game's own pads show, or the whole keyboard if it declares none. */
export const NO_CHOSEN_PAD = "keyboard";

/** The id of the file's own pad, which the explorer found or the user edited. */
export const OWN_PAD = "own";

function padOf([up, down, left, right]: Iterable<string>, buttons: Record<string, string>): Pad {
  return {
    directions: { up, down, left, right },
    diagonals: true,
    buttons: Object.entries(buttons).map(([label, key]) => ({ key, label })),
  };
}

/** Lists the pads that a file can have. The first is the default. */
export function padChoices(spec: MachineSpec, own?: Pad): PadChoice[] {
  return usualPads(spec).toSpliced(
    1,
    0,
    ...own ? [{ id: OWN_PAD, label: "Own pad", pad: own }] : [],
  );
}

function usualPads({ joystick }: MachineSpec): PadChoice[] {
  if (!joystick) {
    return [
      { id: NO_CHOSEN_PAD, label: "Keypad" },
      { id: "2468", label: "Pad 2 4 6 8", pad: padOf("2846", { Fire: "5", Other: "0" }) },
      { id: "5789", label: "Pad 5 7 8 9", pad: padOf("5879", { Fire: "6", Other: "4" }) },
      { id: "3678", label: "Pad 3 6 7 8", pad: padOf("3678", { Fire: "A", Other: "F" }) },
    ];
  }
  const { up, down, left, right, fire } = joystick;
  const usual = { Space: "SPACE", Return: "RETURN" };
  return [
    { id: NO_CHOSEN_PAD, label: "Keyboard" },
    {
      id: "joystick",
      label: "Joystick",
      pad: padOf([up, down, left, right], { Fire: fire, ...usual }),
    },
    { id: "cursor", label: "Cursor keys", pad: padOf(["UP", "DOWN", "LEFT", "RIGHT"], usual) },
    { id: "qaop", label: "Q A O P", pad: padOf("QAOP", { ...usual, M: "M" }) },
  ];
}

/**
 * Joins all of a game's pads into one. This is for the user's own copy of the original game, which
 * has no cues to choose between pads.
 */
export function joinedPads({ pads }: Game): Game["pads"] {
  const all = Object.values(pads);
  const directions = all.find((pad) => pad.directions)?.directions;
  const buttons = all.flatMap((pad) => pad.buttons);
  const usesOf = (key: string): Pad["buttons"] => buttons.filter((button) => button.key === key);
  const keys = [...new Set(buttons.map(({ key }) => key))]
    .filter((key) => !Object.values(directions ?? {}).includes(key))
    .sort((a, b) => usesOf(b).length - usesOf(a).length).slice(0, MOST_JOINED_BUTTONS);
  // The buttons show key names, since the pads' labels describe the site's version of the game and
  // may not fit the original.
  const labelled = keys.map((key) => ({ key, label: key }));
  return all.length > 0 ? { joined: { directions, buttons: labelled } } : {};
}
