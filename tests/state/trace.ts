/** Checksums of how a machine goes on, which any checkout's machines can give. */

import { crc32 } from "../../emu/crc32.ts";
import { type Hold, NO_OUTPUTS, runFrames, screenRows } from "../../emu/headless.ts";
import type { Machine } from "../../emu/machine.ts";

const TIMED_FRAMES = 100;
const FRAMES_PER_LOOK = 10;

/**
 * How far work has run over the end of the frame. A microsecond more on one statement shows here at
 * once, and on the screen only after thousands.
 */
const OVERRUN = {
  vip: ({ video, interpreter }) => [video.cycle, interpreter.busyCycles],
  cpc: ({ cpu, firmware }) => [cpu.time, firmware.system.clock.debtUs],
  sam: ({ cpu }) => [cpu.time],
  chip8: ({ processor }) => [processor.pc, processor.random],
};

const hex = (bytes: Uint8Array): string => crc32(bytes).toString(16).padStart(8, "0");

/** A file of timings is its revision, and then a row for each program: a checksum and the source. */
export function readRows(file: string | URL) {
  return Deno.readTextFileSync(file).trimEnd().split("\n").map((row) => JSON.parse(row));
}

export function timingOf(machine: Machine): string {
  const looks = [];
  for (let frame = 0; frame < TIMED_FRAMES; frame++) {
    machine.runFrame(NO_OUTPUTS);
    // Short programs are over within a few frames.
    if (frame >= 4 && (frame + 1) % FRAMES_PER_LOOK !== 0) continue;
    looks.push(OVERRUN[machine.spec.id]?.(machine.save().parts));
  }
  looks.push(hex(machine.screenMemory()));
  return hex(new TextEncoder().encode(JSON.stringify(looks)));
}

/** Some frames of play, and the keys that are held in them. */
export interface Spell {
  frames: number;
  holds: Hold[];
}

export function sequelOf(machine: Machine, spells: Spell[]) {
  const looks = spells.map(({ frames, holds }) => {
    runFrames(machine, frames, holds);
    return [hex(machine.screenMemory()), hex(machine.picture.pixels)];
  });
  const disc = machine.drive ? hex(machine.drive.image()) : null;
  return { text: screenRows(machine), looks, disc };
}
