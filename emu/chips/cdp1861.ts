/**
 * RCA CDP1861 video display controller. It has no memory: it interrupts the CPU two lines before
 * the picture, then takes eight bytes by DMA on each line. Time is in the CPU's machine cycles.
 * A frame is counted from the end of one picture to the end of the next.
 */

import type { Picture } from "../machine.ts";
import { bytes, fields, flag, type Part, type StateOf, whole } from "../state.ts";

export const PICTURE_WIDTH = 64;
export const PICTURE_LINES = 128;
export const BYTES_PER_LINE = PICTURE_WIDTH / 8;

const LINE_CYCLES = 14;
export const FRAME_CYCLES = 262 * LINE_CYCLES;

const PICTURE_START = FRAME_CYCLES - PICTURE_LINES * LINE_CYCLES;
const FIRST_DMA = PICTURE_START + 4;
/** The interrupt cycle, then the 29 cycles that the data sheet gives the routine. */
const INTERRUPT_START = FIRST_DMA - 30;
const EF1_CYCLES = 4 * LINE_CYCLES;

const STATE = fields({ cycle: whole, on: flag, bytes: bytes(BYTES_PER_LINE * PICTURE_LINES) });
type Cdp1861State = StateOf<typeof STATE>;

export class Cdp1861 implements Picture, Part<Cdp1861State> {
  readonly schema = STATE;
  readonly pixels = new Uint8Array(PICTURE_WIDTH * PICTURE_LINES);
  revision = 0;
  on = false;
  cycle = 0;
  /** The next picture line to be scanned. */
  line = 0;

  /** The bytes that each line showed when it was last scanned. */
  readonly #bytes = new Uint8Array(BYTES_PER_LINE * PICTURE_LINES);
  #changed = false;

  get interruptRequested(): boolean {
    return this.on && this.cycle >= INTERRUPT_START && this.cycle < PICTURE_START;
  }

  /**
   * The EF1 flag is active for the four lines before the picture and for its last four, even with
   * the display off.
   */
  get ef1(): boolean {
    const end = this.cycle < PICTURE_START ? PICTURE_START : FRAME_CYCLES;
    return this.cycle >= end - EF1_CYCLES;
  }

  /** Cycles until the next interrupt request, line or end of frame; not positive if one is due. */
  get quietCycles(): number {
    if (this.cycle < INTERRUPT_START) return INTERRUPT_START - this.cycle;
    return (this.line < PICTURE_LINES ? FIRST_DMA + this.line * LINE_CYCLES : FRAME_CYCLES) -
      this.cycle;
  }

  /** Scans the line that is due, stealing the CPU's cycles unless the display is off. */
  scanLine(cpu: { dmaOut(): number }): void {
    const bytes = this.#bytes;
    const start = this.line++ * BYTES_PER_LINE;
    for (let at = start; at < start + BYTES_PER_LINE; at++) {
      const byte = this.on ? cpu.dmaOut() : 0;
      if (bytes[at] !== byte) this.#changed = true;
      bytes[at] = byte;
    }
    if (this.on) this.cycle += BYTES_PER_LINE;
  }

  endFrame(pictureWanted: boolean): void {
    this.cycle -= FRAME_CYCLES;
    this.line = 0;
    if (pictureWanted && this.#changed) this.#paint();
  }

  #paint(): void {
    const { pixels } = this;
    const bytes = this.#bytes;
    for (let at = 0; at < pixels.length; at++) pixels[at] = bytes[at >> 3] >> (~at & 7) & 1;
    this.#changed = false;
    this.revision++;
  }

  save(): Cdp1861State {
    return { cycle: this.cycle, on: this.on, bytes: this.#bytes.slice() };
  }

  restore(state: Cdp1861State): void {
    this.cycle = (state.cycle >>> 0) % FRAME_CYCLES;
    this.on = state.on;
    this.#bytes.set(state.bytes);
    this.#paint();
  }
}
