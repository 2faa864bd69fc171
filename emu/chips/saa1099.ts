import { bytes, fields, list, type Part, type StateOf, whole } from "../state.ts";

const enum Register {
  Amplitude = 0,
  Frequency = 8,
  Octave = 16,
  FrequencyEnable = 20,
  NoiseEnable = 21,
  NoiseClock = 22,
  Envelope = 24,
  Control = 28,
}

const SOUND_ENABLE = 1;
const RESET = 2;

const enum EnvelopeBit {
  InvertRight = 0x01,
  Repeat = 0x02,
  Shape = 0x0c,
  EightSteps = 0x10,
  ExternalClock = 0x20,
  Enable = 0x80,
}

const enum Shape {
  Flat = 0x00,
  Decay = 0x04,
  Triangle = 0x08,
}

/** The noise clock setting that takes its steps from the group's first tone. */
const NOISE_FROM_TONE = 3;
/** The noise generator's polynomial is x^18 + x^11 + 1. */
const NOISE_TAPS = 1 << 17 | 1 << 10;
const ENVELOPE_ENDED = -1;
const NEVER = 0x3fffffff;

export const SAA1099_CHANNELS = 6;

/** Receives a channel's level, from 0 to 1, and the clock cycle at which it takes it. */
export type LevelSink = (channel: number, clock: number, left: number, right: number) => void;

/** Half of the chip: three tones that share a noise generator and an envelope. */
const GROUP = fields({
  /** Clock cycles until each tone next changes. */
  toneWaits: list(whole, 3),
  toneBits: whole,
  noiseWait: whole,
  noise: whole,
  /** The control byte in force. A new one waits in its register until the envelope ends. */
  envelope: whole,
  envelopeStep: whole,
});
type Group = StateOf<typeof GROUP>;

const STATE = fields({
  registers: bytes(32),
  address: whole,
  clock: whole,
  groups: list(GROUP, 2),
});
type Saa1099State = StateOf<typeof STATE>;

const newGroup = (): Group => ({
  toneWaits: [0, 0, 0],
  toneBits: 0,
  noiseWait: 0,
  noise: 1,
  envelope: 0,
  envelopeStep: ENVELOPE_ENDED,
});

const copyGroup = (group: Group): Group => ({ ...group, toneWaits: [...group.toneWaits] });

/** The Philips SAA1099. Times are in its own clock's cycles, from the start of the frame. */
export class Saa1099 implements Part<Saa1099State> {
  readonly schema = STATE;
  readonly registers = new Uint8Array(32);
  #address = 0;
  #clock = 0;
  #groups = [newGroup(), newGroup()];
  readonly #sink: LevelSink;

  constructor(sink: LevelSink) {
    this.#sink = sink;
  }

  writeAddress(clock: number, byte: number): void {
    this.#address = byte & 31;
    const half = this.#address - Register.Envelope;
    if ((half === 0 || half === 1) && this.#groups[half].envelope & EnvelopeBit.ExternalClock) {
      this.#catchUp(clock);
      this.#stepEnvelope(half);
      this.#emit(half, this.#clock);
    }
  }

  writeData(clock: number, byte: number): void {
    this.#catchUp(clock);
    this.registers[this.#address] = byte;
    for (let half = 0; half < 2; half++) {
      const group = this.#groups[half];
      if (this.#address === Register.Envelope + half) {
        const immediate = group.envelopeStep === ENVELOPE_ENDED ||
          !(group.envelope & byte & EnvelopeBit.Enable);
        if (immediate) this.#startEnvelope(half);
      }
      if (this.registers[Register.Control] & RESET) {
        group.toneBits = group.noiseWait = 0;
        group.toneWaits.fill(0);
      }
      this.#emit(half, this.#clock);
    }
  }

  endFrame(clocks: number): void {
    this.#catchUp(clocks);
    this.#clock -= clocks;
  }

  #catchUp(clock: number): void {
    if (clock <= this.#clock) return;
    if (!(this.registers[Register.Control] & RESET)) {
      this.#runGroup(0, clock);
      this.#runGroup(1, clock);
    }
    this.#clock = clock;
  }

  /** Runs one half of the chip, jumping from each change of a generator to the next. */
  #runGroup(half: number, end: number): void {
    const { registers } = this;
    const group = this.#groups[half];
    const waits = group.toneWaits;
    const noiseClock = registers[Register.NoiseClock] >> 4 * half & 3;
    // The noise generator is not stepped while no channel uses it, which makes no audible
    // difference.
    const noiseRuns = noiseClock !== NOISE_FROM_TONE &&
      (registers[Register.NoiseEnable] >> 3 * half & 7) !== 0;

    for (let clock = this.#clock;;) {
      const noiseWait = noiseRuns ? group.noiseWait : NEVER;
      const leap = Math.max(0, Math.min(waits[0], waits[1], waits[2], noiseWait, end - clock));
      clock += leap;
      for (let tone = 0; tone < 3; tone++) waits[tone] -= leap;
      if (noiseRuns) group.noiseWait -= leap;
      if (!(clock < end)) return;

      for (let tone = 0; tone < 3; tone++) {
        if (waits[tone] > 0) continue;
        waits[tone] = this.#halfPeriod(3 * half + tone);
        group.toneBits ^= 1 << tone;
        if (tone === 0 && noiseClock === NOISE_FROM_TONE) stepNoise(group);
        if (tone === 1 && !(group.envelope & EnvelopeBit.ExternalClock)) this.#stepEnvelope(half);
      }
      if (noiseRuns && group.noiseWait <= 0) {
        group.noiseWait = 256 << noiseClock;
        stepNoise(group);
      }
      this.#emit(half, clock);
    }
  }

  #halfPeriod(channel: number): number {
    const octave = this.registers[Register.Octave + (channel >> 1)] >> 4 * (channel & 1) & 7;
    return 511 - this.registers[Register.Frequency + channel] << 8 - octave;
  }

  #startEnvelope(half: number): void {
    const group = this.#groups[half];
    group.envelope = this.registers[Register.Envelope + half];
    group.envelopeStep = 0;
  }

  #stepEnvelope(half: number): void {
    const group = this.#groups[half];
    if (group.envelopeStep === ENVELOPE_ENDED) return;
    const control = this.registers[Register.Envelope + half];
    group.envelopeStep += control & EnvelopeBit.EightSteps ? 2 : 1;
    const steps = (group.envelope & EnvelopeBit.Shape) === Shape.Triangle ? 32 : 16;
    if (group.envelopeStep < steps) return;
    if (control !== group.envelope || control & EnvelopeBit.Repeat) this.#startEnvelope(half);
    else group.envelopeStep = ENVELOPE_ENDED;
  }

  #emit(half: number, clock: number): void {
    const { registers } = this;
    const group = this.#groups[half];
    const enabled = registers[Register.Control] & SOUND_ENABLE;
    for (let tone = 0; tone < 3; tone++) {
      const channel = 3 * half + tone;
      const amplitude = enabled ? registers[Register.Amplitude + channel] : 0;
      const noise = registers[Register.NoiseEnable] >> channel & group.noise & 1;
      // Mixed with a tone, noise takes half of the tone's height away.
      const level = registers[Register.FrequencyEnable] >> channel & 1
        ? (group.toneBits >> tone & 1) * (1 - noise / 2)
        : noise;
      if (tone < 2 || !(group.envelope & EnvelopeBit.Enable)) {
        this.#sink(channel, clock, level * (amplitude & 15) / 15, level * (amplitude >> 4) / 15);
        continue;
      }
      // The mixer's output is inverted here, so an envelope with no tone sounds by itself.
      const mask = registers[Register.Envelope + half] & EnvelopeBit.EightSteps ? 14 : 15;
      const left = envelopeLevel(group) & mask;
      const right = group.envelope & EnvelopeBit.InvertRight ? left ^ mask : left;
      const scale = (1 - level) / (15 * 16);
      const rightAmplitude = amplitude >> 4 & 14;
      this.#sink(channel, clock, scale * left * (amplitude & 14), scale * right * rightAmplitude);
    }
  }

  save(): Saa1099State {
    return {
      registers: this.registers.slice(),
      address: this.#address,
      clock: this.#clock,
      groups: this.#groups.map(copyGroup),
    };
  }

  restore(state: Saa1099State): void {
    this.registers.set(state.registers);
    this.#address = state.address;
    this.#clock = Math.max(0, state.clock);
    this.#groups = [copyGroup(state.groups[0]), copyGroup(state.groups[1])];
  }
}

function stepNoise(group: Group): void {
  group.noise = group.noise >> 1 ^ (group.noise & 1 ? NOISE_TAPS : 0);
}

function envelopeLevel({ envelope, envelopeStep: step }: Group): number {
  if (step === ENVELOPE_ENDED) return 0;
  const shape = envelope & EnvelopeBit.Shape;
  if (shape === Shape.Flat) return envelope & EnvelopeBit.Repeat ? 15 : 0;
  return shape === Shape.Decay || step > 15 ? ~step & 15 : step;
}
