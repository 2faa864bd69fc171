import type { MachineSpec } from "./machine.ts";

/** Every name that the machine's `setKey` takes. */
export function keyNames(spec: MachineSpec): string[] {
  const keys = spec.keyboard.flat().map((cap) => cap.key);
  return [...new Set([...keys, ...Object.values(spec.joystick ?? {})])];
}

/** Whether the machine has only CHIP-8's sixteen keys. */
export function isKeypad(spec: Pick<MachineSpec, "keyboard">): boolean {
  return spec.keyboard.flat().length <= 16;
}

/** The keys meant by a key's name, in either case, or by a character that needs SHIFT. */
export function keysNamed(spec: MachineSpec, name: string): readonly string[] | undefined {
  const key = name.toUpperCase();
  return keyNames(spec).includes(key) ? [key] : spec.chordFor(name);
}

export const DIRECTIONS = ["up", "down", "left", "right"] as const;
export type Direction = typeof DIRECTIONS[number];

interface PadKeys {
  directions?: Partial<Record<Direction, string>>;
  buttons: readonly { key: string }[];
  more?: readonly { key: string }[];
}

/** Every key that a pad presses. */
export function keysOn({ directions = {}, buttons, more = [] }: PadKeys): string[] {
  return [...Object.values(directions), ...[...buttons, ...more].map(({ key }) => key)];
}

/** The nearest of the four directions to a movement on the screen. */
export function directionOf(x: number, y: number): Direction {
  if (Math.abs(x) > Math.abs(y)) return x < 0 ? "left" : "right";
  return y < 0 ? "up" : "down";
}
