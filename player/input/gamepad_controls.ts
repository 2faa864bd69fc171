/** Turns a gamepad's raw buttons and axes into named controls, whatever its layout. */

import { directionOf, DIRECTIONS } from "../../emu/keys.ts";
import type { Direction } from "../run/game.ts";

/** The standard layout has its D-pad on four buttons from this one, in the order of `DIRECTIONS`. */
const FIRST_D_PAD_BUTTON = 12;
/** Without a standard layout, Linux reports the D-pad as these two axes. */
const D_PAD_AXES = [6, 7];
/** Windows and macOS report it as one axis: eight steps from -1 to 1, and more than 1 at rest. */
const HAT_AXIS = 9;
const HAT_STEPS: Direction[][] = [
  ["up"],
  ["up", "right"],
  ["right"],
  ["down", "right"],
  ["down"],
  ["down", "left"],
  ["left"],
  ["up", "left"],
];
const DEAD_ZONE = 0.5;

export type GamepadState = Pick<Gamepad, "axes" | "mapping"> & {
  buttons: readonly { pressed: boolean }[];
};

/** Reads one gamepad for as long as it is connected. */
export class ControlReader {
  /** An axis counts once it has been seen at its centre, since an unused one may rest at an end. */
  readonly #centredAxes = new Set<number>();
  #hasHat = false;

  /**
   * The controls that are held: a direction from the D-pad or the left stick, "button 3", or
   * "axis 2+". The stick gives one direction unless `diagonals` is set.
   */
  read({ axes, buttons, mapping }: GamepadState, diagonals = false): Set<string> {
    const isStandard = mapping !== "";
    const held = new Set<string>(stickDirections(axes[0], axes[1], diagonals));
    buttons.forEach(({ pressed }, button) => {
      const direction = isStandard ? DIRECTIONS[button - FIRST_D_PAD_BUTTON] : undefined;
      if (pressed) held.add(direction ?? `button ${button}`);
    });
    this.#hasHat ||= !isStandard && axes[HAT_AXIS] > 1.1;
    for (let axis = 2; axis < axes.length; axis++) {
      for (const control of this.#axisControls(axis, axes[axis], isStandard)) held.add(control);
    }
    return held;
  }

  #axisControls(axis: number, value: number, isStandard: boolean): string[] {
    if (this.#hasHat && axis === HAT_AXIS) return HAT_STEPS[Math.round((value + 1) * 3.5)] ?? [];
    if (Math.abs(value) < DEAD_ZONE) {
      this.#centredAxes.add(axis);
      return [];
    }
    if (!this.#centredAxes.has(axis)) return [];
    if (isStandard || this.#hasHat || !D_PAD_AXES.includes(axis)) {
      return [`axis ${axis}${value < 0 ? "-" : "+"}`];
    }
    return [axis === D_PAD_AXES[0] ? directionOf(value, 0) : directionOf(0, value)];
  }
}

function stickDirections(x = 0, y = 0, diagonals: boolean): Direction[] {
  if (Math.hypot(x, y) < DEAD_ZONE) return [];
  const isDiagonal = diagonals && 2 * Math.abs(x) > Math.abs(y) && 2 * Math.abs(y) > Math.abs(x);
  return isDiagonal ? [directionOf(x, 0), directionOf(0, y)] : [directionOf(x, y)];
}
