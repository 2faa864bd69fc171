import { SAMPLE_RATE_HZ } from "../../emu/machine.ts";

/** Interleaved samples, and the pairs of silence that came before them. */
export interface SoundBlock {
  rest: number;
  samples: Float32Array;
}

/** What the page posts to the audio thread after a tick. */
export interface SoundMessage {
  blocks: SoundBlock[];
  /** The share of its true speed at which the machine is running. */
  speed: number;
}

/** These lengths count stereo pairs. The cushion covers a late tick and the sound card's own block. */
const CAPACITY = 1 << 15;
const CUSHION = SAMPLE_RATE_HZ * 0.06;
const LONGEST_LAG = SAMPLE_RATE_HZ * 0.25;
/** The most that pitch bends to hold the cushion, as the two clocks drift. */
const LARGEST_BEND = 0.004;
const FADE = 0.99;

/** Carries sound from the machine's clock to the sound card's. */
export class SampleQueue {
  /** A slowed machine makes fewer samples, which play at a lower pitch, like a slowed tape. */
  speed = 1;
  readonly #ring = new Float32Array(2 * CAPACITY);
  #written = 0;
  #read = 0;
  #flowing = false;
  #left = 0;
  #right = 0;

  /** `step` is how many of the machine's samples make one of the card's. */
  constructor(readonly step: number) {}

  add({ rest, samples }: SoundBlock): void {
    if (this.#flowing) {
      for (let pair = Math.min(rest, CUSHION); pair > 0; pair--) this.#write(0, 0);
    } else {
      // A queue that ran dry has played the rest already, and needs its cushion back.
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
