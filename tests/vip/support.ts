import { runFrames } from "../../emu/headless.ts";
import type { Machine } from "../../emu/machine.ts";
import { start } from "../../emu/vip/built_in.ts";
import { formats } from "../../emu/vip/formats.ts";
import { VARIABLES } from "../../emu/vip/layout.ts";

/** Returns a source of whole numbers below a limit. */
export function seededRandom(seed: number): (limit: number) => number {
  let state = seed;
  return (limit) => {
    state = Math.imul(state, 1_103_515_245) + 12_345 >>> 0;
    return Math.floor(state / 2 ** 32 * limit);
  };
}

/** Starts assembler source, in which " / " also ends a row, and runs it. */
export function run(source: string, frames = 10, seed?: number): Machine {
  const bytes = formats.compile(`${source.replaceAll(" / ", "\n")}\nJP $`);
  const machine = start({ media: { kind: "program", bytes }, seed });
  runFrames(machine, frames);
  return machine;
}

export function variable(machine: Machine, number: number): number {
  return machine.peek(VARIABLES + number);
}

/** Whether a CHIP-8 pixel is lit in display memory. */
export function lit(display: Uint8Array, x: number, y: number): boolean {
  return (display[y * 8 + (x >> 3)] & 0x80 >> (x & 7)) !== 0;
}
