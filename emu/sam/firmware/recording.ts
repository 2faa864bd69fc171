import type { System } from "./system.ts";
import { GRARF } from "./system_variables.ts";

/** The commands of a BLITZ string. A relative line begins instead with its sign: 0 or 255. */
export const enum Blitz {
  Plot = 1,
  DrawTo,
  Circle,
  Over,
  Pen,
  Cls,
  Pause,
}

/** Notes a graphics command while RECORD is on. */
export function recordGraphics(sys: System, ...bytes: number[]): void {
  if (sys.sv[GRARF]) sys.record(String.fromCharCode(...bytes.map((byte) => byte & 0xff)));
}
