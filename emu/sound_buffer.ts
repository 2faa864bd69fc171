import { SAMPLE_RATE_HZ, type Sound } from "./machine.ts";
import { softStepShares, STEP_PLACES, STEP_SAMPLES } from "./soft_step.ts";
import {
  checked,
  fields,
  list,
  type Migration,
  type Part,
  real,
  type Schema,
  someFields,
} from "./state.ts";

/** The most samples in one frame. It allows for a frame of up to 1/40 s. */
const MAX_SAMPLES = SAMPLE_RATE_HZ / 40;
/** How far past its end a frame's last instruction may reach, in samples. */
const OVERRUN = 4;
/** The number of samples by which a frame's last changes can spill into the next frame. */
const OVERHANG = OVERRUN + STEP_SAMPLES;
/**
 * Each sample keeps this fraction of the one before. That removes any DC offset, like a coupling
 * capacitor with a 20 Hz corner.
 */
const LEAK = 0.9974;
const INAUDIBLE = 1e-4;

type SoundState = {
  phase: number;
  left: number;
  right: number;
  levels: number[];
  overhang: number[];
};

let shares: Float64Array | undefined;

/** Migrates version 1 of any machine's state, whose overhang was only `OVERRUN` samples long. */
export const lengthenOverhang: Migration = (parts) => {
  const sound = checked(someFields({ overhang: list(real) }), parts.sound, "sound");
  const overhang = [...sound.overhang, ...Array(2 * STEP_SAMPLES).fill(0)];
  return { ...parts, sound: { ...sound, overhang } };
};

/** Turns the timed level changes of a machine's voices into samples, without aliasing. */
export class SoundBuffer implements Sound, Part<SoundState> {
  readonly schema: Schema<SoundState>;
  readonly samples = new Float32Array(2 * MAX_SAMPLES);
  length = 0;

  readonly #samplesPerTick: number;
  readonly #levels: Float64Array;
  readonly #steps = new Float64Array(2 * (MAX_SAMPLES + OVERHANG));
  #hasSteps = false;
  /** This frame's changes so far, as a position in samples and a step for each side. */
  readonly #changes: number[] = [];
  #changesEnd = 0;
  /** The fraction of a sample that had passed when this frame began. */
  #phase = 0;
  #left = 0;
  #right = 0;

  constructor(clockHz: number, voices = 1) {
    this.schema = fields({
      phase: real,
      left: real,
      right: real,
      levels: list(real, 2 * voices),
      overhang: list(real, 2 * OVERHANG),
    });
    this.#samplesPerTick = SAMPLE_RATE_HZ / clockHz;
    this.#levels = new Float64Array(2 * voices);
  }

  /** Sets a voice's level from `tick`, counted from the start of the frame, onwards. */
  set(voice: number, tick: number, left: number, right: number): void {
    const levels = this.#levels;
    const leftStep = left - levels[2 * voice];
    const rightStep = right - levels[2 * voice + 1];
    if (leftStep === 0 && rightStep === 0) return;
    levels[2 * voice] = left;
    levels[2 * voice + 1] = right;

    const position = Math.max(0, Math.min(this.#phase + tick * this.#samplesPerTick, MAX_SAMPLES));
    const changes = this.#changes;
    const end = this.#changesEnd;
    // Voices that share a noise generator change together.
    if (end > 0 && changes[end - 3] === position) {
      changes[end - 2] += leftStep;
      changes[end - 1] += rightStep;
      return;
    }
    changes[end] = position;
    changes[end + 1] = leftStep;
    changes[end + 2] = rightStep;
    this.#changesEnd = end + 3;
  }

  /** Spreads each change of level over the samples that follow it, as a band-limited step. */
  #spreadChanges(): void {
    const table = shares ??= softStepShares();
    const changes = this.#changes;
    const steps = this.#steps;
    for (let change = 0; change < this.#changesEnd; change += 3) {
      const sample = changes[change] | 0;
      const place = (changes[change] - sample) * STEP_PLACES;
      const late = place - (place | 0);
      const left = changes[change + 1];
      const right = changes[change + 2];
      const row = (place | 0) * STEP_SAMPLES;
      for (let tap = row, at = 2 * sample; tap < row + STEP_SAMPLES; tap++, at += 2) {
        const share = table[tap] + (table[tap + STEP_SAMPLES] - table[tap]) * late;
        steps[at] += left * share;
        steps[at + 1] += right * share;
      }
    }
    this.#hasSteps = true;
  }

  /** Closes a frame that lasted `ticks`, and makes its samples if they are wanted. */
  endFrame(ticks: number, wanted: boolean): void {
    const end = this.#phase + ticks * this.#samplesPerTick;
    const length = 2 * Math.min(Math.floor(end), MAX_SAMPLES);
    this.#phase = end % 1;

    if (wanted && this.#changesEnd > 0) this.#spreadChanges();
    this.#changesEnd = 0;
    const ringing = Math.abs(this.#left) + Math.abs(this.#right) > INAUDIBLE;
    this.length = wanted && (this.#hasSteps || ringing) ? length : 0;
    if (this.length > 0) this.#integrate();
    else this.#left = this.#right = 0;

    if (this.#hasSteps) {
      this.#steps.copyWithin(0, length, length + 2 * OVERHANG).fill(0, 2 * OVERHANG);
      this.#noteOverhang();
    }
  }

  #integrate(): void {
    const { samples, length } = this;
    const steps = this.#steps;
    let left = this.#left;
    let right = this.#right;
    for (let at = 0; at < length; at += 2) {
      samples[at] = left = left * LEAK + steps[at];
      samples[at + 1] = right = right * LEAK + steps[at + 1];
    }
    this.#left = left;
    this.#right = right;
  }

  #noteOverhang(): void {
    this.#hasSteps = false;
    for (let at = 0; at < 2 * OVERHANG; at++) this.#hasSteps ||= this.#steps[at] !== 0;
  }

  save(): SoundState {
    return {
      phase: this.#phase,
      left: this.#left,
      right: this.#right,
      levels: [...this.#levels],
      overhang: [...this.#steps.subarray(0, 2 * OVERHANG)],
    };
  }

  restore(state: SoundState): void {
    this.#phase = state.phase;
    this.#left = state.left;
    this.#right = state.right;
    this.#levels.set(state.levels);
    this.#steps.fill(0).set(state.overhang);
    this.#noteOverhang();
    this.length = this.#changesEnd = 0;
  }
}
