import type { MachineSpec } from "../machine.ts";
import { PALETTE } from "./colours.ts";
import { chordFor, KEY_CAPS } from "./keyboard.ts";

/** 312 lines of 64 µs. */
export const FRAME_US = 19_968;

export const spec: MachineSpec = {
  id: "cpc",
  name: "Amstrad CPC",
  revision: 1,
  framesPerSecond: 1e6 / FRAME_US,
  picture: {
    width: 768,
    height: 272,
    pixelAspect: 0.5,
    paper: { x: 64, y: 36, width: 640, height: 200 },
    palette: PALETTE,
  },
  keyboard: KEY_CAPS,
  joystick: {
    up: "JOY_UP",
    down: "JOY_DOWN",
    left: "JOY_LEFT",
    right: "JOY_RIGHT",
    fire: "FIRE",
    fire2: "FIRE2",
  },
  // The second joystick is wired across these keys.
  secondJoystick: { up: "6", down: "5", left: "R", right: "T", fire: "G", fire2: "F" },
  chordFor,
};
