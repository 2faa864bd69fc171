import { SAMPLE_RATE_HZ } from "../../emu/machine.ts";

/**
 * Interleaved stereo samples. `rest` is the number of silent stereo pairs that came before them.
 */
export interface SoundBlock {
  rest: number;
  samples: Float32Array;
}

/** What the page posts to the audio thread after a tick. */
export interface SoundMessage {
  blocks: SoundBlock[];
  /** The machine's speed, as a fraction of full speed. */
  speed: number;
}

/**
 * These three lengths count stereo pairs. `CUSHION` is how much sound the queue aims to hold, which
 * is enough to cover a late tick and one block of the sound card. Past `LONGEST_LAG`, it skips
 * ahead.
 */
const CAPACITY = 1 << 15;
const CUSHION = SAMPLE_RATE_HZ * 0.06;
const LONGEST_LAG = SAMPLE_RATE_HZ * 0.25;
/**
 * The largest change of playback rate that is used to keep the queue at `CUSHION` as the two clocks
 * drift apart. It is too small to hear.
 */
const LARGEST_BEND = 0.004;
const FADE = 0.99;

/** Buffers the machine's samples, and resamples them to the sound card's rate. */
export class SampleQueue {
  /** A slowed machine makes fewer samples, which play at a lower pitch, like a slowed tape. */
  speed = 1;
  readonly #ring = new Float32Array(2 * CAPACITY);
  #written = 0;
  #read = 0;
  #flowing = false;
  #left = 0;
  #right = 0;

  /** `step` is the machine's sample rate divided by the sound card's. */
  constructor(readonly step: number) {}

  add({ rest, samples }: SoundBlock): void {
    if (this.#flowing) {
      for (let pair = Math.min(rest, CUSHION); pair > 0; pair--) this.#write(0, 0);
    } else {
      // The queue ran empty, so the silence has been played already. Only the cushion is refilled.
      this.#read = this.#written;
      for (let pair = 0, level = 1; pair < CUSHION - samples.length / 4; pair++) {
        level *= FADE;
        this.#write(this.#left * level, this.#right * level);
      }
    }
    for (let at = 0; at < samples.length; at += 2) this.#write(samples[at], samples[at + 1]);
    if (this.#written - this.#read > LONGEST_LAG) this.#read = this.#written - CUSHION;
    this.#flowing = true;
  }

  play(left: Float32Array, right: Float32Array): void {
    if (!this.#flowing && Math.abs(this.#left) + Math.abs(this.#right) < 1e-5) return;
    const surplus = Math.min((this.#written - this.#read) / CUSHION - 1, 1);
    const step = this.step * this.speed * (1 + surplus * LARGEST_BEND);
    for (let at = 0; at < left.length; at++) {
      if (this.#read + 1 >= this.#written) this.#flowing = false;
      // Running dry fades out, since a jump to zero would click.
      left[at] = this.#left = this.#flowing ? this.#between(0) : this.#left * FADE;
      right[at] = this.#right = this.#flowing ? this.#between(1) : this.#right * FADE;
      if (this.#flowing) this.#read += step;
    }
  }

  #write(left: number, right: number): void {
    const slot = 2 * (this.#written++ % CAPACITY);
    this.#ring[slot] = left;
    this.#ring[slot + 1] = right;
  }

  #between(channel: number): number {
    const whole = Math.floor(this.#read);
    const from = this.#ring[2 * (whole % CAPACITY) + channel];
    const to = this.#ring[2 * ((whole + 1) % CAPACITY) + channel];
    return from + (to - from) * (this.#read - whole);
  }
}
