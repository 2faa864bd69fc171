/** Decides which of the machine's keys each player's gamepad presses. */

import { keysOn } from "../../emu/keys.ts";
import type { Joystick, MachineSpec } from "../../emu/machine.ts";
import type { Pad, PlayerKeys } from "../run/game.ts";

/** CHIP-8 has no joystick, but most programs steer with the keys around 5. */
const KEYPAD_STICK: Joystick = { up: "2", down: "8", left: "4", right: "6", fire: "5", fire2: "0" };

/** The default keys of the first gamepad and of the second. */
export function gamepadKeys(spec: MachineSpec, pad: Pad | undefined): [PlayerKeys, PlayerKeys] {
  const joysticks = [spec.joystick, spec.secondJoystick].flatMap((each) => each ?? []);
  const first = pad ?? joystickKeys(joysticks[0] ?? KEYPAD_STICK);
  if (pad?.playerTwo) return [first, pad.playerTwo];
  if (joysticks.length === 0) return keypadSides(spec, first) ?? [first, first];

  const steering = Object.values(first.directions ?? {});
  const own = joysticks.find(({ up, left }) => steering.includes(up) || steering.includes(left));
  const other = joystickKeys(joysticks.find((each) => each !== own) ?? joysticks[0]);
  if (!own) return [first, other];
  // Any of the joystick's fire buttons that the pad lacks are added after the pad's own buttons.
  const onPad = keysOn({ ...first, more: [] });
  const lacking = joystickKeys(own).buttons.filter(({ key }) => !onPad.includes(key));
  return [{ ...first, buttons: [...first.buttons, ...lacking] }, other];
}

/** The key that a control presses by default. */
export function keyFor(
  { directions = {}, buttons }: PlayerKeys,
  control: string,
): string | undefined {
  const button = control.match(/^button (\d+)$/)?.[1];
  return button ? buttons[Number(button)]?.key : directions[control as keyof typeof directions];
}

/** Returns the code under which a game's key map stores a gamepad control. `seat` counts from 0. */
export function gamepadCode(seat: number, control: string): string {
  return `Gamepad ${seat + 1} ${control}`;
}

function joystickKeys({ fire, fire2, ...directions }: Joystick): PlayerKeys {
  const buttons = [{ key: fire, label: "Fire" }, ...fire2 ? [{ key: fire2, label: "Fire 2" }] : []];
  return { directions, buttons };
}

/**
 * Two players share a keypad by taking its left and right columns, as in Pong. This finds the two
 * sides if the pad has the same two rows of both columns, and nothing else in those columns.
 */
function keypadSides(
  { keyboard }: MachineSpec,
  pad: Pad,
): [PlayerKeys, PlayerKeys] | undefined {
  const used = keysOn(pad);
  const rows = keyboard.map((row) => [row[0].key, row.at(-1)!.key])
    .filter((ends) => ends.some((key) => used.includes(key)));
  const columns = rows.flat();
  if (rows.length !== 2 || !columns.every((key) => used.includes(key))) return undefined;
  if (Object.values(pad.directions ?? {}).some((key) => !columns.includes(key))) return undefined;
  const buttons = pad.buttons.filter(({ key }) => !columns.includes(key));
  const side = (end: number): PlayerKeys => (
    { directions: { up: rows[0][end], down: rows[1][end] }, buttons }
  );
  return [side(0), side(1)];
}
