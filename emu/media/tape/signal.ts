/**
 * This folder emulates cassette tapes. Every kind of image is converted to a `Signal`, a square
 * wave, which is all that loaders read. deck.ts plays it, and recorder.ts decodes what a machine
 * saves.
 */

import { InputError } from "../../errors.ts";

/** Tape images time everything in the T-states of a ZX Spectrum. */
export const TICKS_PER_SECOND = 3_500_000;
export const TICKS_PER_MS = TICKS_PER_SECOND / 1000;

const MAX_HOURS = 2;
/** Limits a tape's memory use. Sixteen pulses make a byte, so this allows more than a megabyte. */
const MAX_PULSES = 20_000_000;
const MAX_PULSE_TICKS = 0xffff;

export interface Signal {
  /** The pulses in ticks, low and high in turn. A pulse of length zero joins its two neighbours. */
  readonly pulses: Uint16Array;
  /** The sum of the pulses. */
  readonly ticks: number;
}

/** The lengths of a bit's two pulses, by its value. */
export type BitTicks = readonly [zero: number, one: number];

/** Lays down a signal from start to end. Throws `InputError` once it outgrows any cassette. */
export class Recording {
  /** The level that the next pulse will have. */
  high = false;
  #pulses = new Uint16Array(0x10000);
  #count = 0;
  #ticks = 0;

  pulse(ticks: number): void {
    this.hold(ticks);
    this.high = !this.high;
  }

  /** Stays at the present level, with no edge after it. */
  hold(ticks: number): void {
    this.#ticks += ticks;
    if (this.#ticks > MAX_HOURS * 3600 * TICKS_PER_SECOND) {
      throw new InputError(`the tape plays for more than ${MAX_HOURS} hours`);
    }
    do {
      if ((this.#count & 1) !== +this.high) this.#append(0);
      this.#append(Math.min(ticks, MAX_PULSE_TICKS));
    } while ((ticks -= MAX_PULSE_TICKS) > 0);
  }

  tone(ticks: number, pulses: number): void {
    for (let pulse = 0; pulse < pulses; pulse++) this.pulse(ticks);
  }

  /** Records bytes, high bit first. */
  data(bytes: Uint8Array, lengths: BitTicks, bits = 8 * bytes.length): void {
    for (let bit = 0; bit < bits; bit++) this.tone(lengths[bitAt(bytes, bit)], 2);
  }

  /** Silence is low, after a millisecond that lets the last pulse end with an edge. */
  pause(ms: number): void {
    if (ms === 0) return;
    this.hold(TICKS_PER_MS);
    this.high = false;
    this.hold((ms - 1) * TICKS_PER_MS);
  }

  finish(): Signal {
    this.pause(2);
    return { pulses: this.#pulses.slice(0, this.#count), ticks: this.#ticks };
  }

  #append(ticks: number): void {
    if (this.#count === this.#pulses.length) {
      if (this.#count === MAX_PULSES) throw new InputError("the tape holds more than any cassette");
      const grown = new Uint16Array(Math.min(4 * this.#count, MAX_PULSES));
      grown.set(this.#pulses);
      this.#pulses = grown;
    }
    this.#pulses[this.#count++] = ticks;
  }
}

/** Plays one signal after another. */
export function joinSignals(signals: readonly Signal[]): Signal {
  if (signals.length === 1) return signals[0];
  // Each signal starts low, so it must start at an even index.
  const roomFor = ({ pulses }: Signal): number => pulses.length + (pulses.length & 1);
  const pulses = new Uint16Array(signals.reduce((sum, signal) => sum + roomFor(signal), 0));
  let at = 0;
  for (const signal of signals) {
    pulses.set(signal.pulses, at);
    at += roomFor(signal);
  }
  return { pulses, ticks: signals.reduce((sum, { ticks }) => sum + ticks, 0) };
}

export function bitAt(bytes: Uint8Array, bit: number): number {
  return bytes[bit >> 3] >> (~bit & 7) & 1;
}
