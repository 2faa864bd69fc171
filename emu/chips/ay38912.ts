import { bytes, fields, list, type Part, type StateOf, whole } from "../state.ts";

export const NOISE_PERIOD = 6;
export const MIXER = 7;
export const AMPLITUDE_A = 8;
export const ENVELOPE_PERIOD = 11;
export const ENVELOPE_SHAPE = 13;
export const IO_PORT_A = 14;

// deno-fmt-ignore
const REGISTER_MASKS = [
  0xff, 0x0f, 0xff, 0x0f, 0xff, 0x0f, 0x1f, 0xff, 0x1f, 0x1f, 0x1f, 0xff, 0xff, 0x0f, 0xff, 0xff,
];

const USE_ENVELOPE = 0x10;
const HOLD = 1;
const ALTERNATE = 2;
const ATTACK = 4;
const CONTINUE = 8;

/** The chip divides its clock by this before any counter sees it. */
const CLOCKS_PER_TICK = 8;
/** Tones with a shorter period are above hearing, so only their mean is heard. */
const MIN_AUDIBLE_PERIOD = 4;

// There are five counters: one for each of the three tones, then the noise and the envelope.
export const CHANNELS = 3;
const NOISE = 3;
const ENVELOPE = 4;

/** The converter's output at each volume, as measured on real chips. Its steps are uneven. */
// deno-fmt-ignore
const LEVELS = Float64Array.of(
  0, 0.010, 0.014, 0.021, 0.031, 0.046, 0.064, 0.107, 0.127, 0.205, 0.292, 0.373, 0.493, 0.635, 0.806, 1,
);

/** Receives each channel's level, from 0 to 1, whenever it may have changed. */
export type AyListener = (channel: number, clock: number, level: number) => void;

const STATE = fields({
  registers: bytes(16),
  selected: whole,
  clock: whole,
  counters: list(whole, 5),
  tones: whole,
  noise: whole,
  envelopeStep: whole,
});
export type AyState = StateOf<typeof STATE>;

/**
 * The AY-3-8912 sound generator. It runs only when it is written to or a frame ends, and then jumps
 * from one audible change to the next.
 */
export class Ay38912 implements Part<AyState> {
  readonly schema = STATE;
  readonly registers = new Uint8Array(16);
  selected = 0;
  /**
   * Set this to false while sound is not wanted. The chip then catches up in one step, to the same
   * state.
   */
  heard = true;
  readonly #listener: AyListener;
  readonly #counters = new Int32Array(5);
  readonly #periods = new Int32Array(5);
  /** A bit for each counter whose edges reach an output. */
  #audible = 0;
  #clock = 0;
  #tones = 0;
  #noise = 1;
  /** 0-15 is the first ramp. Shapes that repeat then go round 16-47. */
  #envelopeStep = 0;

  constructor(listener: AyListener) {
    this.#listener = listener;
    this.#decodeRegisters();
  }

  write(register: number, byte: number, clock: number): void {
    if (register >= REGISTER_MASKS.length) return;
    // The built-in firmware takes no emulated time, so an earlier write may have had a later clock.
    clock = Math.max(clock, this.#clock);
    this.runTo(clock);
    this.registers[register] = byte & REGISTER_MASKS[register];
    if (register === ENVELOPE_SHAPE) this.#envelopeStep = this.#counters[ENVELOPE] = 0;
    this.#decodeRegisters();
    this.#report(clock);
  }

  runTo(clock: number): void {
    let ticks = (clock - this.#clock) / CLOCKS_PER_TICK | 0;
    while (ticks > 0) {
      const stride = this.heard ? Math.min(ticks, this.#untilEdge()) : ticks;
      this.#count(stride);
      this.#clock += stride * CLOCKS_PER_TICK;
      this.#report(this.#clock);
      ticks -= stride;
    }
  }

  /** Runs to the end of a frame, and counts clocks from there. */
  endFrame(clocks: number): void {
    this.runTo(clocks);
    this.#clock -= clocks;
  }

  #decodeRegisters(): void {
    const { registers } = this;
    const periods = this.#periods;
    const wordAt = (register: number): number => registers[register] | registers[register + 1] << 8;
    periods[NOISE] = 2 * (registers[NOISE_PERIOD] || 1);
    periods[ENVELOPE] = 2 * (wordAt(ENVELOPE_PERIOD) || 1);
    this.#audible = 0;
    for (let channel = 0; channel < CHANNELS; channel++) {
      periods[channel] = wordAt(2 * channel) || 1;
      const amplitude = registers[AMPLITUDE_A + channel];
      if (amplitude === 0) continue;
      const enabled = ~registers[MIXER] >> channel;
      if (enabled & 1 && periods[channel] >= MIN_AUDIBLE_PERIOD) this.#audible |= 1 << channel;
      if (enabled & 8) this.#audible |= 1 << NOISE;
      if (amplitude & USE_ENVELOPE) this.#audible |= 1 << ENVELOPE;
    }
    // A counter that is past its new period fires on the next tick.
    for (let counter = 0; counter <= ENVELOPE; counter++) {
      this.#counters[counter] = Math.min(this.#counters[counter], periods[counter] - 1);
    }
  }

  get #envelopeHeld(): boolean {
    return this.#envelopeStep >= 16 && (this.registers[ENVELOPE_SHAPE] & (CONTINUE | HOLD)) !== 8;
  }

  #untilEdge(): number {
    const audible = this.#envelopeHeld ? this.#audible & ~(1 << ENVELOPE) : this.#audible;
    let ticks = 0x20000;
    for (let counter = 0; audible >> counter; counter++) {
      if (audible >> counter & 1) {
        ticks = Math.min(ticks, this.#periods[counter] - this.#counters[counter]);
      }
    }
    return ticks;
  }

  #count(ticks: number): void {
    for (let counter = 0; counter <= ENVELOPE; counter++) {
      const count = this.#counters[counter] + ticks;
      const period = this.#periods[counter];
      const edges = count < period ? 0 : count / period | 0;
      this.#counters[counter] = count - edges * period;
      if (edges === 0) continue;
      if (counter < CHANNELS) this.#tones ^= (edges & 1) << counter;
      else if (counter === ENVELOPE) {
        const step = this.#envelopeStep + edges;
        this.#envelopeStep = step < 16 ? step : 16 + (step - 16 & 31);
      } else if (this.#audible >> NOISE & 1) this.#shiftNoise(edges);
    }
  }

  /**
   * Steps the 17-bit noise register. It is not stepped while no channel uses it, which makes no
   * audible difference.
   */
  #shiftNoise(times: number): void {
    let noise = this.#noise;
    while (times-- > 0) noise = noise >> 1 | ((noise ^ noise >> 3) & 1) << 16;
    this.#noise = noise;
  }

  #envelopeLevel(): number {
    const shape = this.registers[ENVELOPE_SHAPE];
    const step = this.#envelopeStep;
    const reversed = (shape & ALTERNATE) !== 0;
    const attack = (shape & ATTACK) !== 0;
    if (this.#envelopeHeld) return shape & CONTINUE && attack !== reversed ? 15 : 0;
    return attack !== (reversed && (step & 16) !== 0) ? step & 15 : ~step & 15;
  }

  #report(clock: number): void {
    if (!this.heard) return;
    const mixer = this.registers[MIXER];
    const noise = this.#noise & 1 ? 7 : mixer >> 3;
    for (let channel = 0; channel < CHANNELS; channel++) {
      const amplitude = this.registers[AMPLITUDE_A + channel];
      let level = LEVELS[amplitude & USE_ENVELOPE ? this.#envelopeLevel() : amplitude];
      if (this.#audible >> channel & 1) level *= this.#tones >> channel & 1;
      else if ((mixer >> channel & 1) === 0) level /= 2;
      this.#listener(channel, clock, level * (noise >> channel & 1));
    }
  }

  save(): AyState {
    return {
      registers: this.registers.slice(),
      selected: this.selected,
      clock: this.#clock,
      counters: [...this.#counters],
      tones: this.#tones,
      noise: this.#noise,
      envelopeStep: this.#envelopeStep,
    };
  }

  restore(state: AyState): void {
    this.registers.set(REGISTER_MASKS.map((mask, index) => state.registers[index] & mask));
    this.selected = state.selected & 0xff;
    this.#clock = Math.max(state.clock | 0, -CLOCKS_PER_TICK);
    this.#counters.set(state.counters.map((count) => count & 0x1ffff));
    this.#tones = state.tones & 7;
    this.#noise = state.noise & 0x1ffff;
    this.#envelopeStep = state.envelopeStep & 63;
    this.#decodeRegisters();
  }
}
