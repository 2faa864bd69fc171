import { concatBytes } from "../bytes.ts";
import { StateError } from "../errors.ts";
import { KeyMatrix } from "../chips/key_matrix.ts";
import { Saa1099, SAA1099_CHANNELS } from "../chips/saa1099.ts";
import { Z80, type Z80Bus } from "../chips/z80.ts";
import type { Outputs } from "../machine.ts";
import type { Deck } from "../media/tape/deck.ts";
import { SoundBuffer } from "../sound_buffer.ts";
import { bytes, fields, list, nullable, type Part, type StateOf, whole } from "../state.ts";
import { waitForLateSlot, waitStatesFor } from "./contention.ts";
import {
  BORDER_BEEP,
  BORDER_MIC,
  BORDER_SOFF,
  CLOCK_HZ,
  FRAME_T_STATES,
  HMPR_MCNTRL,
  HMPR_MD3S,
  INTERRUPT_T_STATES,
  LINE_T_STATES,
  LMPR_RAM0,
  LMPR_ROM1,
  LMPR_WPRAM,
  PAGE_MASK,
  PAGE_SIZE,
  PAPER_START_T_STATES,
  Port,
  RAM_SIZE,
  ROM_SIZE,
  TOP_BORDER_LINES,
} from "./hardware.ts";
import { KEY_MATRIX } from "./keyboard.ts";
import { SCREEN_BYTES, SCREEN_LINES, screenBase } from "./screen_layout.ts";
import { Video } from "./video.ts";

/** Whatever uses the board's time: the Z80 with a genuine ROM, or the built-in firmware. */
export interface Processor {
  startFrame?(): void;
  /** Works until `cpu.time` reaches `until`, or until `cpu.run` returns false. */
  run(until: number): void;
  /** The beam has reached the line in `lineInterrupt`. */
  lineInterrupt?(): void;
}

/** The floppy controller in the first drive bay, at ports 224 to 231. */
export interface DiscPorts {
  input(offset: number): number;
  output(offset: number, byte: number): void;
  endFrame(): void;
}

/** A recorder, in the tape socket. */
export interface Cassette {
  readonly deck: Deck;
  isHigh(time: number): boolean;
  endFrame(): void;
}

// After the RAM come a page that swallows writes, a page of nothing, and the ROM.
const WRITE_SINK = RAM_SIZE;
const OPEN_BUS = WRITE_SINK + PAGE_SIZE;
const ROM0 = OPEN_BUS + PAGE_SIZE;
const ROM1 = ROM0 + PAGE_SIZE;

const STATUS_LINE = 0x01;
const STATUS_FRAME = 0x08;
const KEYBOARD_EAR = 0x40;
const VMPR_RXMIDI = 0x80;
/** The key lines that the KEYBOARD port has. STATUS has the rest. */
const LOW_KEYS = 0x1f;
const CURSOR_KEYS_LINE = 8;

/** The voice in the sound buffer that follows the chip's. */
export const SPEAKER = SAA1099_CHANNELS;
/** An instruction may run a little past the frame's end; the built-in firmware, seconds past it. */
const LATEST_SOUND = FRAME_T_STATES + 64;
const SPEAKER_LEVEL = 0.25;
const CHANNEL_LEVEL = (1 - SPEAKER_LEVEL) / SAA1099_CHANNELS;
/** The SAA1099 runs at 8 MHz. */
const toSaaClock = (time: number): number => time * 4 / 3 | 0;

const STATE = fields({
  /** Most of a SAM's 32 pages are never used. Those that hold only zeros are null. */
  pages: list(nullable(bytes(PAGE_SIZE)), 32),
  lmpr: whole,
  hmpr: whole,
  lineInterrupt: whole,
});
type BoardState = StateOf<typeof STATE>;

/** A 512K SAM Coupé: the Z80 and the chips around it, wired by the ASIC. */
export class Board implements Z80Bus, Part<BoardState> {
  readonly schema = STATE;
  readonly memory = new Uint8Array(ROM0 + ROM_SIZE).fill(0xff, OPEN_BUS, ROM0);
  readonly ram = this.memory.subarray(0, RAM_SIZE);
  readonly rom = this.memory.subarray(ROM0);
  readonly cpu: Z80 = new Z80(this);
  readonly video = new Video(this.ram);
  readonly keys = new KeyMatrix(KEY_MATRIX);
  readonly sound = new SoundBuffer(CLOCK_HZ, SAA1099_CHANNELS + 1);
  readonly saa = new Saa1099((channel, clock, left, right) =>
    this.sound.set(channel, clock * 3 / 4, left * CHANNEL_LEVEL, right * CHANNEL_LEVEL)
  );
  disc: DiscPorts | undefined;
  cassette: Cassette | undefined;

  lmpr = 0;
  hmpr = 0;
  /** The screen line before which to interrupt. From 192 up there is none. */
  lineInterrupt = 0xff;
  #lineInterruptMoved = false;
  readonly #pages = Array.from(
    { length: RAM_SIZE / PAGE_SIZE },
    (_, page) => this.ram.subarray(page * PAGE_SIZE, (page + 1) * PAGE_SIZE),
  );

  /** With no ROM, the Z80 stops whenever it is about to run some. */
  constructor(rom?: Uint8Array) {
    if (rom) this.rom.set(rom);
    else this.cpu.trapFrom = ROM0;
    this.cpu.uncontendedFrom = RAM_SIZE;
    this.#rewire();
  }

  runFrame(processor: Processor, outputs: Outputs): void {
    const { cpu, video } = this;
    video.startFrame(outputs.picture);
    processor.startFrame?.();
    for (let beam = 0; beam < FRAME_T_STATES;) {
      const until = Math.min(this.#nextInterruptEdge(beam), video.rowEndTime);
      cpu.interruptRequested = this.#interruptsAt(beam) !== 0;
      this.#lineInterruptMoved = false;
      if (cpu.time < until) processor.run(until);
      beam = this.#lineInterruptMoved ? Math.min(cpu.time, until) : until;
      video.catchUp(beam);
      if (beam === this.#lineInterruptTime() && processor.lineInterrupt) {
        video.catchUp(beam + PAPER_START_T_STATES / 2);
        processor.lineInterrupt();
      }
    }
    cpu.time = Math.max(0, cpu.time - FRAME_T_STATES);
    this.saa.endFrame(toSaaClock(FRAME_T_STATES));
    this.sound.endFrame(FRAME_T_STATES, outputs.sound);
    this.disc?.endFrame();
    this.cassette?.endFrame();
  }

  #lineInterruptTime(): number {
    const line = this.lineInterrupt;
    return line < SCREEN_LINES ? (TOP_BORDER_LINES + line) * LINE_T_STATES : -FRAME_T_STATES;
  }

  #nextInterruptEdge(time: number): number {
    if (time < INTERRUPT_T_STATES) return INTERRUPT_T_STATES;
    const start = this.#lineInterruptTime();
    if (time < start) return start;
    return time < start + INTERRUPT_T_STATES ? start + INTERRUPT_T_STATES : FRAME_T_STATES;
  }

  /** The STATUS bits of the interrupts that are active. They end by time, not by being taken. */
  #interruptsAt(time: number): number {
    const sinceLine = time - this.#lineInterruptTime();
    return (time < INTERRUPT_T_STATES ? STATUS_FRAME : 0) |
      (sinceLine >= 0 && sinceLine < INTERRUPT_T_STATES ? STATUS_LINE : 0);
  }

  acknowledgeInterrupt(): number {
    return 0xff;
  }

  input(port: number): number {
    const low = port & 0xff;
    if (low < Port.PEN) {
      const forDisc = (low & ~7) === Port.DISC_COMMAND && this.disc;
      return forDisc ? forDisc.input(low & 7) : 0xff;
    }
    const time = this.#waitForAsic() % FRAME_T_STATES;
    switch (low) {
      case Port.STATUS:
        return ~(this.#keysDown(port >> 8) & ~LOW_KEYS | this.#interruptsAt(time)) & 0xff;
      case Port.KEYBOARD: {
        this.keys.noteScan(this.cpu.readMap[this.cpu.pc >> 14] < ROM0);
        const down = port >> 8 === 0xff
          ? this.keys.down(CURSOR_KEYS_LINE)
          : this.#keysDown(port >> 8);
        const ear = this.cassette?.isHigh(this.cpu.time) ? 0 : KEYBOARD_EAR;
        return ~down & LOW_KEYS | ear | this.video.border & BORDER_SOFF;
      }
      case Port.LMPR:
        return this.lmpr;
      case Port.HMPR:
        return this.hmpr;
      case Port.VMPR:
        return this.video.vmpr | VMPR_RXMIDI;
      case Port.MIDI:
        return 0xff;
      default:
        return this.#readBeam(port, time);
    }
  }

  /** The keys down on every line whose address bit is low. */
  #keysDown(select: number): number {
    let down = 0;
    for (let line = 0; line < 8; line++) if (!(select >> line & 1)) down |= this.keys.down(line);
    return down;
  }

  /** LPEN, HPEN and ATTRIBUTES, which with no light pen all follow the beam. */
  #readBeam(port: number, time: number): number {
    const line = Math.floor(time / LINE_T_STATES) - TOP_BORDER_LINES;
    const x = time % LINE_T_STATES - PAPER_START_T_STATES;
    const onScreen = line >= 0 && line < SCREEN_LINES;
    const onPaper = onScreen && x >= 0;
    if ((port & 0xff) === Port.ATTRIBUTES) {
      if (onPaper) return this.video.attributeAt(line, x >> 3);
      // In the border it holds the last cell that was fetched.
      return this.video.attributeAt((onScreen && line > 0 ? line : SCREEN_LINES) - 1, 31);
    }
    if (port & 0x100) return onPaper || onScreen && line > 0 ? line : SCREEN_LINES;
    return onPaper ? x & 0xfc : this.video.border & 1;
  }

  output(port: number, byte: number): void {
    const { cpu, video } = this;
    const low = port & 0xff;
    if (low < Port.CLUT) {
      if ((low & ~7) === Port.DISC_COMMAND) this.disc?.output(low & 7, byte);
      return;
    }
    const time = this.#waitForAsic();
    switch (low) {
      case Port.CLUT:
        video.catchUp(time);
        video.clut[port >> 8 & 15] = byte & 0x7f;
        return;
      case Port.LINE:
        this.lineInterrupt = byte;
        this.#lineInterruptMoved = true;
        cpu.until = time;
        return;
      case Port.LMPR:
        this.lmpr = byte;
        return this.#page();
      case Port.HMPR:
        if ((this.hmpr ^ byte) & HMPR_MD3S) video.catchUp(time);
        video.mode3Bank = (byte & HMPR_MD3S) >> 3;
        this.hmpr = byte;
        return this.#page();
      case Port.VMPR:
        video.catchUp(time);
        video.vmpr = byte & ~VMPR_RXMIDI;
        return this.#rewire();
      case Port.BORDER: {
        const changed = video.border ^ byte;
        if (changed & ~BORDER_BEEP) video.catchUp(time);
        // Music often works MIC together with the speaker, but a save leaves the speaker alone.
        if ((changed & (BORDER_MIC | BORDER_BEEP)) === BORDER_MIC) {
          this.cassette?.deck.noteOutputEdge(time);
        }
        video.border = byte;
        const level = byte & BORDER_BEEP ? SPEAKER_LEVEL : 0;
        this.sound.set(SPEAKER, Math.min(time, LATEST_SOUND), level, level);
        return this.#rewire();
      }
      case Port.SOUND: {
        const clock = toSaaClock(Math.min(time, FRAME_T_STATES));
        if (port & 0x100) this.saa.writeAddress(clock, byte);
        else this.saa.writeData(clock, byte);
      }
    }
  }

  #waitForAsic(): number {
    return this.cpu.time += waitForLateSlot(this.cpu.time);
  }

  #rewire(): void {
    this.cpu.waitStates = waitStatesFor(this.video.mode, this.video.screenOff);
    this.#page();
  }

  /** Each paging register selects a pair of consecutive pages. */
  #page(): void {
    const { lmpr, hmpr, cpu: { readMap, writeMap } } = this;
    for (let section = 0; section < 4; section++) {
      const page = (section < 2 ? lmpr : hmpr) + (section & 1) & PAGE_MASK;
      const external = section >= 2 && hmpr & HMPR_MCNTRL;
      readMap[section] = external ? OPEN_BUS : page * PAGE_SIZE;
      writeMap[section] = external ? WRITE_SINK : page * PAGE_SIZE;
    }
    if (!(lmpr & LMPR_RAM0)) readMap[0] = ROM0;
    if (!(lmpr & LMPR_RAM0) || lmpr & LMPR_WPRAM) writeMap[0] = WRITE_SINK;
    if (lmpr & LMPR_ROM1) {
      readMap[3] = ROM1;
      writeMap[3] = WRITE_SINK;
    }
  }

  /** The 24K from the start of the displayed screen, which is all of it in MODE 3 and 4. */
  screenMemory(): Uint8Array {
    const base = screenBase(this.video.vmpr);
    const upper = this.ram.subarray(base, base + SCREEN_BYTES);
    return concatBytes([upper, this.ram.subarray(0, SCREEN_BYTES - upper.length)]);
  }

  save(): BoardState {
    const { lmpr, hmpr, lineInterrupt } = this;
    const pages = this.#pages.map((page) => isBlank(page) ? null : page.slice());
    return { pages, lmpr, hmpr, lineInterrupt };
  }

  /** Restore the CPU and the video first: the wait states follow the screen mode. */
  restore(state: BoardState): void {
    this.#pages.forEach((page, number) => {
      const saved = state.pages[number];
      if (saved === null) page.fill(0);
      else page.set(saved);
    });
    this.lmpr = state.lmpr;
    this.hmpr = state.hmpr;
    this.lineInterrupt = state.lineInterrupt & 0xff;
    if (this.cpu.time < 0) throw StateError.damaged("cpu.time is before the frame");
    this.#rewire();
  }
}

function isBlank(page: Uint8Array): boolean {
  const words = new Int32Array(page.buffer, page.byteOffset, PAGE_SIZE / 4);
  for (let at = 0; at < words.length; at++) if (words[at] !== 0) return false;
  return true;
}
