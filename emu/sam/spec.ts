import type { MachineSpec } from "../machine.ts";
import { CLOCK_HZ, FRAME_T_STATES } from "./hardware.ts";
import { chordFor, KEY_CAPS } from "./keyboard.ts";

/** From bit 6 down, a colour is G1 R1 B1, a half step for all three, then G0 R0 B0. */
function rgbOf(colour: number): number {
  const gun = (bit: number): number =>
    Math.round(((colour >> bit + 2 & 4) | (colour >> bit & 1) << 1 | colour >> 3 & 1) * 255 / 7);
  return gun(1) << 16 | gun(2) << 8 | gun(0);
}

export const spec: MachineSpec = {
  id: "sam",
  name: "SAM Coupé",
  revision: 1,
  framesPerSecond: CLOCK_HZ / FRAME_T_STATES,
  picture: {
    width: 576,
    height: 224,
    // Square pixels on a non-interlaced PAL picture would be clocked at 7.375 MHz; these are at 12.
    pixelAspect: 7.375 / 12,
    paper: { x: 32, y: 16, width: 512, height: 192 },
    palette: Array.from({ length: 128 }, (_, colour) => rgbOf(colour)),
  },
  keyboard: KEY_CAPS,
  // The joysticks are wired across these keys.
  joystick: { up: "9", down: "8", left: "6", right: "7", fire: "0" },
  secondJoystick: { up: "4", down: "3", left: "1", right: "2", fire: "5" },
  chordFor,
};
