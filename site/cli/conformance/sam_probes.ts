/** Reads the SAM's palette and speaker, which some cases check but `Machine` does not expose. */

import type { Machine } from "../../../emu/machine.ts";
import { SPEAKER } from "../../../emu/sam/board.ts";
import { CLOCK_HZ } from "../../../emu/sam/hardware.ts";
import type { Video } from "../../../emu/sam/video.ts";
import type { SoundBuffer } from "../../../emu/sound_buffer.ts";

export function readClut(machine: Machine): number[] {
  return [...(machine.picture as Video).clut];
}

/**
 * Returns an array that fills, as frames run, with the time in ms of each change of the speaker
 * bit.
 */
export function watchSpeaker(machine: Machine): number[] {
  const sound = machine.sound as SoundBuffer;
  const { set, endFrame } = sound;
  const changes: number[] = [];
  let level = sound.save().levels[2 * SPEAKER];
  let frameStart = 0;
  sound.set = (voice: number, tick: number, left: number, right: number): void => {
    if (voice === SPEAKER && left !== level) {
      changes.push((frameStart + tick) * 1000 / CLOCK_HZ);
      level = left;
    }
    set.call(sound, voice, tick, left, right);
  };
  sound.endFrame = (ticks: number, wanted: boolean): void => {
    frameStart += ticks;
    endFrame.call(sound, ticks, wanted);
  };
  return changes;
}
