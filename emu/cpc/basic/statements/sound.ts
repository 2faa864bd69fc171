/** SOUND and its envelopes. */

import {
  ABSOLUTE_TONE_SECTION,
  ENVELOPE_BYTES,
  HARDWARE_SECTION,
  REPEATING,
  TONE_ENVELOPES,
  VOLUME_ENVELOPES,
} from "../../firmware/sound.ts";
import type { Basic, Statement } from "../basic.ts";
import { type Evaluator, inRange } from "../evaluator.ts";
import { EQUALS } from "../tokens.ts";

const MAX_PERIOD = 0xfff;
const MAX_SECTIONS = 5;

/** Reads sections into an envelope. `special` reads one that starts with an equals sign. */
function readEnvelope(
  { reader, ram }: Basic,
  address: number,
  maxSteps: number,
  special: (reader: Evaluator) => number[],
): void {
  const sections = [];
  while (sections.length < MAX_SECTIONS && reader.hasMore()) {
    sections.push(
      reader.accept(EQUALS)
        ? special(reader)
        : [reader.integer(0, maxSteps), reader.comma().integer(-128, 127), reader.comma().byte()],
    );
  }
  reader.expectEnd();
  ram.set([sections.length, ...sections.flat()], address);
}

export const SOUND_STATEMENTS: Record<string, Statement> = {
  SOUND(basic) {
    const { reader } = basic;
    const optional = (fallback: number, max: number): number =>
      reader.hasMore() && reader.isGiven ? reader.integer(0, max) : fallback;
    const target = reader.byte();
    const note = {
      period: reader.comma().integer(0, MAX_PERIOD),
      duration: reader.hasMore() ? reader.integer() : 20,
      volume: optional(12, 15),
      volumeEnvelope: optional(0, 15),
      toneEnvelope: optional(0, 15),
      noise: optional(0, 31),
    };
    reader.expectEnd();
    // Waiting for room is starting the statement again, so that events still run.
    if (!basic.system.sound.enqueue(target, note)) basic.resumeAt(basic);
  },
  RELEASE: ({ reader, system }) => system.sound.release(reader.integer(0, 7)),
  ENV(basic) {
    const address = VOLUME_ENVELOPES + ENVELOPE_BYTES * basic.reader.integer(1, 15);
    readEnvelope(basic, address, HARDWARE_SECTION - 1, (reader) => {
      const shape = reader.integer(0, 15);
      const period = reader.comma().address();
      return [HARDWARE_SECTION | shape, period, period >> 8];
    });
  },
  ENT(basic) {
    const number = basic.reader.integer();
    const address = TONE_ENVELOPES + ENVELOPE_BYTES * inRange(Math.abs(number), 1, 15);
    readEnvelope(basic, address, ABSOLUTE_TONE_SECTION - 1, (reader) => {
      const period = reader.integer(0, MAX_PERIOD);
      return [ABSOLUTE_TONE_SECTION | period >> 8, period, reader.comma().byte()];
    });
    if (number < 0) basic.ram[address] |= REPEATING;
  },
};
