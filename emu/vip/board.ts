/** The COSMAC VIP's hardware: CPU, video, 4 KB of RAM, ROM socket, hex keypad and tone. */

import { Keypad } from "../chip8_language/keypad.ts";
import { Cdp1802, type Cdp1802Bus } from "../chips/cdp1802.ts";
import { Cdp1861, FRAME_CYCLES, PICTURE_LINES } from "../chips/cdp1861.ts";
import type { Outputs, PathListener } from "../machine.ts";
import { SoundBuffer } from "../sound_buffer.ts";
import { bytes, fields, flag, type Part, type StateOf, whole } from "../state.ts";
import { RAM_SIZE, ROM_SIZE, ROM_START } from "./layout.ts";
import { CLOCK_HZ } from "./spec.ts";

const CYCLES_PER_SECOND = CLOCK_HZ / 8;
/** The 555 oscillator that Q gates runs at about 1,400 Hz. */
const TONE_HALF_PERIOD_CYCLES = 79;
const TONE_LEVEL = 0.2;

const VIDEO_FLAG = 1;
export const KEYPAD_FLAG = 3;

export const enum Port {
  Video = 1,
  KeyLatch = 2,
  /** Any port with the N2 line high ends the reset mapping. */
  N2 = 4,
}

/** Whatever has the CPU's time: the CPU itself, or firmware that stands in for it. */
export interface Processor {
  /**
   * Does one indivisible piece of work and returns its machine cycles. Nothing will interrupt it
   * for `quietCycles`, so a wait may last that long.
   */
  step(quietCycles: number): number;
}

const STATE = fields({
  ram: bytes(RAM_SIZE),
  romEverywhere: flag,
  keyLatch: whole,
  toneHigh: flag,
  toneCycle: whole,
});
type BoardState = StateOf<typeof STATE>;

export class Board implements Cdp1802Bus, Part<BoardState> {
  readonly schema = STATE;
  readonly cpu: Cdp1802 = new Cdp1802(this);
  readonly video = new Cdp1861();
  readonly keys = new Keypad();
  readonly sound = new SoundBuffer(CYCLES_PER_SECOND);
  readonly ram = new Uint8Array(RAM_SIZE);
  /** A reset forces A15 high, so that the CPU's first fetch, from 0000, reaches the ROM. */
  /** Only the built-in interpreter can report the path of a CHIP-8 program. */
  path: PathListener | undefined;
  romEverywhere = true;

  readonly #rom: Uint8Array;
  #keyLatch = 0;
  #toneHigh = false;
  /** When, in this frame, the tone's next edge is due. */
  #toneCycle = 0;

  constructor(rom: Uint8Array) {
    this.#rom = rom;
  }

  /** Both memories repeat through their halves of the address space. */
  read(address: number): number {
    return address >= ROM_START || this.romEverywhere
      ? this.#rom[address & ROM_SIZE - 1]
      : this.ram[address & RAM_SIZE - 1];
  }

  write(address: number, byte: number): void {
    if (address < ROM_START && !this.romEverywhere) this.ram[address & RAM_SIZE - 1] = byte;
  }

  input(port: number): number {
    if (port === Port.Video) this.video.on = true;
    return 0xff;
  }

  output(port: number, byte: number): void {
    if (port === Port.Video) this.video.on = false;
    if (port === Port.KeyLatch) this.#keyLatch = byte & 15;
    if (port & Port.N2) this.romEverywhere = false;
  }

  /** EF2, the cassette input, and EF4, the expansion port's, are never active. */
  flag(line: number): boolean {
    if (line === VIDEO_FLAG) return this.video.ef1;
    return line === KEYPAD_FLAG && this.keys.read(this.#keyLatch);
  }

  runFrame(processor: Processor, outputs: Outputs): void {
    while (this.video.cycle < FRAME_CYCLES) this.#step(processor);
    this.#playTone(this.cpu.q, FRAME_CYCLES);
    this.#toneCycle -= FRAME_CYCLES;
    this.video.endFrame(outputs.picture);
    this.sound.endFrame(FRAME_CYCLES, outputs.sound);
  }

  /** Between instructions, DMA comes first and then the interrupt. */
  #step(processor: Processor): void {
    const { cpu, video } = this;
    const quietCycles = video.quietCycles;
    if (quietCycles <= 0 && video.line < PICTURE_LINES) video.scanLine(cpu);
    else if (cpu.ie && video.interruptRequested) {
      cpu.interrupt();
      video.cycle++;
    } else if (cpu.idle) video.cycle += quietCycles;
    else {
      const q = cpu.q;
      const cycles = processor.step(quietCycles);
      if (cpu.q !== q) this.#playTone(q, video.cycle);
      video.cycle += cycles;
    }
  }

  /** Brings the speaker up to `cycle`, Q having been steady since the last call. */
  #playTone(q: boolean, cycle: number): void {
    if (!q) this.#toneCycle = cycle;
    for (; this.#toneCycle < cycle; this.#toneCycle += TONE_HALF_PERIOD_CYCLES) {
      this.#toneHigh = !this.#toneHigh;
      const level = this.#toneHigh ? TONE_LEVEL : 0;
      this.sound.set(0, this.#toneCycle, level, level);
    }
  }

  save(): BoardState {
    const { ram, romEverywhere } = this;
    return {
      ram: ram.slice(),
      romEverywhere,
      keyLatch: this.#keyLatch,
      toneHigh: this.#toneHigh,
      toneCycle: this.#toneCycle,
    };
  }

  restore(state: BoardState): void {
    this.ram.set(state.ram);
    this.romEverywhere = state.romEverywhere;
    this.#keyLatch = state.keyLatch & 15;
    this.#toneHigh = state.toneHigh;
    this.#toneCycle = state.toneCycle & 0xff;
  }
}
