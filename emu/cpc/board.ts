import { Ay38912, IO_PORT_A, MIXER } from "../chips/ay38912.ts";
import { CONTROL, I8255, PORT_A, PORT_B, PORT_C } from "../chips/i8255.ts";
import { KeyMatrix } from "../chips/key_matrix.ts";
import { SYNC_WIDTH, VSYNC_POSITION } from "../chips/mc6845.ts";
import { Z80 } from "../chips/z80.ts";
import type { Outputs, TapeDeck } from "../machine.ts";
import { SoundBuffer } from "../sound_buffer.ts";
import type { Part } from "../state.ts";
import type { Runner } from "./firmware_socket.ts";
import { LOWER_ROM_OFF, SET_MODE_AND_ROMS, SET_RAM_BANKS, UPPER_ROM_OFF } from "./gate_array.ts";
import { KEY_LINES } from "./keyboard.ts";
import { BANK_BYTES, Memory, RAM_BYTES } from "./memory.ts";
import { LINE_US, Video } from "./video.ts";

const T_STATES_PER_US = 4;
const AY_CLOCK_HZ = 1_000_000;

// Ports are decoded one address line at a time, so that one access may reach several devices.
const NOT_GATE_ARRAY = 0x8000;
const NOT_CRTC = 0x4000;
const NOT_ROM_SELECT = 0x2000;
const NOT_PPI = 0x0800;
const NOT_EXPANSION = 0x0400;
/** No device answers this port, so code in RAM writes to it to call the built-in firmware. */
const TRAP_PORT = 0xffff;

/** PPI port B without VSYNC: made by Amstrad, 50 Hz, the printer ready, no tape signal. */
const PORT_B_LINKS = 0x1e;
// The AY's bus control, on the top two bits of PPI port C.
const AY_READ = 1;
const AY_WRITE = 2;
const AY_SELECT = 3;
const PPI_SOUND_OUT = 0x82;

const STANDARD_CRTC = [63, 40, 46, 0x8e, 38, 0, 25, 30, 0, 7, 0, 0, 0x30, 0];
/** The second line of VSYNC, as its HSYNC ends. */
const CRTC_AT_FLYBACK = { raster: 1, column: 60, vsyncLeft: 15 };

/** Channel A is on the left and C on the right, with some of each across to spare headphones. */
const LEFT_GAINS = [0.36, 0.26, 0.16];

/** A device on the expansion bus. It decodes the rest of the address itself. */
export interface Expansion {
  input(port: number): number;
  output(port: number, byte: number): void;
}

/** A recorder, on the PPI. */
export interface Cassette {
  readonly deck: TapeDeck;
  /** What it adds to port B. */
  input(inFlyback: boolean): number;
  /** `changed` has the bits of port C that this write altered. */
  output(portC: number, changed: number): void;
  beginFrame(): void;
  endFrame(us: number): void;
}

/** The CPC's chips and the wires between them. All time is counted from the frame's start. */
export class Board {
  readonly memory = new Memory();
  readonly ram = this.memory.ram;
  readonly lowerRom = this.memory.rom.subarray(0, BANK_BYTES);
  readonly video = new Video(this.ram);
  readonly keys = new KeyMatrix(KEY_LINES);
  readonly sound = new SoundBuffer(AY_CLOCK_HZ, LEFT_GAINS.length);
  readonly ppi = new I8255();
  readonly ay = new Ay38912((channel, us, level) => {
    this.sound.set(channel, us, level * LEFT_GAINS[channel], level * LEFT_GAINS[2 - channel]);
  });
  readonly cpu: Z80 = new Z80({
    memory: this.memory.bytes,
    input: (port) => {
      this.#waitFor(3);
      return this.in(port);
    },
    output: (port, byte) => {
      const isTrap = port === TRAP_PORT || this.cpu.pc === this.trapAtAnyPort;
      if (isTrap && this.#firmwareFitted) this.#trap();
      else this.out(port, byte);
      this.#waitFor(3);
    },
    acknowledgeInterrupt: () => {
      // This changes the Gate Array's count of lines, which must be up to date.
      if (this.#quietUntilUs) this.video.runTo((this.cpu.time + 1 >> 2) - 1);
      this.takeInterrupt();
      this.#waitFor(2);
      return 0xff;
    },
  });
  readonly parts: Record<string, Part> = {
    cpu: this.cpu,
    memory: this.memory,
    crtc: this.video.crtc,
    gateArray: this.video.gateArray,
    video: this.video,
    ppi: this.ppi,
    ay: this.ay,
    keys: this.keys,
    sound: this.sound,
  };
  expansion: Expansion | undefined;
  cassette: Cassette | undefined;
  /** An OUT that ends at this address is a trap too. The firmware sets it for each slice. */
  trapAtAnyPort: number | undefined;
  #firmwareFitted = false;
  #trapped = false;
  #sliceEndUs = 0;
  /** While the CPU runs through quiet lines, and the video lags: when they end. Otherwise 0. */
  #quietUntilUs = 0;

  constructor() {
    // The Gate Array lets the CPU at memory only on every fourth T-state.
    this.cpu.waitStates = Uint8Array.of(0, 3, 2, 1);
    this.#standardise();
  }

  get nowUs(): number {
    return this.cpu.time + T_STATES_PER_US - 1 >> 2;
  }

  get remainingUs(): number {
    return Math.max(this.#sliceEndUs - this.nowUs, 0);
  }

  get inFlyback(): boolean {
    const { video, nowUs } = this;
    // Programs spend much of their time asking, and the picture need not keep up with them.
    if (nowUs >= this.#quietUntilUs) {
      video.runTo(this.#quietUntilUs);
      if (nowUs - video.timeUs >= video.crtc.untilVsyncMayChange()) video.runTo(nowUs);
    }
    return video.crtc.vsyncLeft > 0;
  }

  /** Runs the ROMs on the CPU, or else `firmware` in their place. */
  runFrame(outputs: Outputs, firmware?: Runner): void {
    const { video, cpu } = this;
    video.beginFrame(outputs.picture);
    this.cassette?.beginFrame();
    this.ay.heard = outputs.sound;
    this.#firmwareFitted = firmware !== undefined;
    cpu.trapFrom = firmware ? RAM_BYTES : this.memory.bytes.length;
    while (!video.frameEnded) {
      if (firmware) this.#runFirmware(firmware);
      else this.#runLines(video.quietLines);
    }
    this.ay.endFrame(video.timeUs);
    this.sound.endFrame(video.timeUs, outputs.sound);
    this.cassette?.endFrame(video.timeUs);
    cpu.time -= video.timeUs * T_STATES_PER_US;
    video.timeUs = this.#sliceEndUs = 0;
  }

  /** Moves the clock on within the slice, and returns the time that did not fit. */
  spend(us: number): number {
    const spent = Math.min(Math.ceil(us), this.remainingUs);
    this.cpu.time += spent * T_STATES_PER_US;
    return Math.max(us - spent, 0);
  }

  /** Runs the CPU to the slice's end. True if it stopped sooner, at a trap or on entering ROM. */
  runCpu(): boolean {
    this.#trapped = false;
    const { video } = this;
    while (this.remainingUs > 0 && !video.frameEnded) {
      if (!video.quietLines || this.nowUs > video.nextLineUs) video.runTo(this.nowUs - 1);
      const spareLines = Math.max(this.#sliceEndUs - 1 - video.nextLineUs, 0) / LINE_US | 0;
      if (this.#runLines(video.frameEnded ? 0 : Math.min(video.quietLines, spareLines))) {
        return true;
      }
    }
    return false;
  }

  /** Acknowledges the Gate Array's interrupt, if there is one. */
  takeInterrupt(): boolean {
    const { gateArray } = this.video;
    if (!gateArray.interrupt) return false;
    gateArray.acknowledge();
    this.cpu.interruptRequested = false;
    return true;
  }

  inRom(address: number): boolean {
    return this.cpu.readMap[address >> 14 & 3] >= RAM_BYTES;
  }

  peek(address: number): number {
    return this.ram[this.#ramOffset(address)];
  }

  poke(address: number, byte: number): void {
    this.ram[this.#ramOffset(address)] = byte;
  }

  in(port: number): number {
    const register = port >> 8 & 3;
    let byte = 0xff;
    if (!(port & NOT_CRTC) && register >= 2) {
      this.video.runTo(this.nowUs);
      byte &= register === 2 ? this.video.crtc.status : this.video.crtc.read();
    }
    if (!(port & NOT_PPI)) byte &= this.ppi.pins(register, this.#ppiInput(register));
    if (!(port & NOT_EXPANSION) && this.expansion) byte &= this.expansion.input(port);
    return byte;
  }

  out(port: number, byte: number): void {
    const register = port >> 8 & 3;
    if (!(port & NOT_GATE_ARRAY)) this.#writeGateArray(port, byte);
    if (!(port & NOT_CRTC)) {
      if (register === 0) this.video.crtc.selected = byte & 0x1f;
      if (register === 1) this.setCrtc(this.video.crtc.selected, byte);
    }
    if (!(port & NOT_ROM_SELECT)) {
      this.memory.upperRom = byte;
      this.mapMemory();
    }
    if (!(port & NOT_PPI)) this.#writePpi(register, byte);
    if (!(port & NOT_EXPANSION)) this.expansion?.output(port, byte);
  }

  setCrtc(register: number, byte: number): void {
    this.video.runTo(this.nowUs);
    this.video.crtc.write(register, byte);
    // The end of HSYNC, which the CPU is running towards, may have moved.
    if (register <= SYNC_WIDTH || this.#quietUntilUs) this.cpu.until = this.cpu.time;
  }

  setAy(register: number, byte: number, afterUs = 0): void {
    this.ay.write(register, byte, this.nowUs + afterUs);
  }

  /** Must follow any change to the paging that is not made through a port. */
  mapMemory(): void {
    this.memory.map(this.cpu, this.video.gateArray.modeAndRoms);
  }

  /** The board starts as the ROMs would set it up, with both off and the beam at flyback. */
  #standardise(): void {
    const { crtc, gateArray } = this.video;
    STANDARD_CRTC.forEach((byte, register) => crtc.write(register, byte));
    crtc.restore({ ...crtc.save(), row: crtc.registers[VSYNC_POSITION], ...CRTC_AT_FLYBACK });
    gateArray.restore({ ...gateArray.save(), flybackDelay: 0, interrupt: true });
    this.video.restore({ timeUs: 0, beamUs: crtc.registers[SYNC_WIDTH], beamLine: 0 });
    this.ppi.write(CONTROL, PPI_SOUND_OUT);
    this.setAy(MIXER, 0x3f);
    this.out(0x7f00, SET_MODE_AND_ROMS | UPPER_ROM_OFF | LOWER_ROM_OFF | 1);
  }

  /**
   * Runs some quiet lines and one more. An interrupt reaches the CPU a microsecond after the HSYNC
   * that causes it ends.
   */
  #runLines(quietLines: number): boolean {
    const { cpu, video } = this;
    const endUs = video.nextLineUs + quietLines * LINE_US;
    this.#quietUntilUs = quietLines && endUs - LINE_US;
    cpu.interruptRequested = video.gateArray.interrupt;
    const stopped = cpu.run((endUs + 1) * T_STATES_PER_US - 1) || this.#trapped;
    this.#quietUntilUs = 0;
    video.runTo(Math.min(endUs, this.nowUs - 1));
    return stopped;
  }

  #runFirmware(firmware: Runner): void {
    const endUs = this.video.nextInterruptUs;
    this.#sliceEndUs = endUs + 1;
    firmware.run();
    if (this.video.frameEnded) return;
    this.spend(this.remainingUs);
    this.video.runTo(endUs);
  }

  #trap(): void {
    this.#trapped = true;
    this.cpu.until = this.cpu.time;
  }

  /** I/O and interrupt cycles look at WAIT later than memory cycles, so they align differently. */
  #waitFor(phase: number): void {
    this.cpu.time += phase - this.cpu.time & 3;
  }

  #ramOffset(address: number): number {
    return this.cpu.writeMap[address >> 14 & 3] + (address & BANK_BYTES - 1);
  }

  #writeGateArray(port: number, byte: number): void {
    const { gateArray } = this.video;
    const register = byte & 0xc0;
    if (register === SET_RAM_BANKS) this.memory.configuration = byte & 7;
    else if (port & NOT_CRTC) {
      // The firmware switches ROMs many times a line, which the picture need not wait for.
      const isRomSwitch = ((byte ^ gateArray.modeAndRoms) & 0xd3) === SET_MODE_AND_ROMS;
      const isUnseenInk = register < SET_MODE_AND_ROMS && !this.video.drawing &&
        this.nowUs < this.#quietUntilUs;
      if (!isRomSwitch && !isUnseenInk) {
        this.video.runTo(this.nowUs);
        // The next interrupt may move.
        if (register === SET_MODE_AND_ROMS && this.#quietUntilUs) this.cpu.until = this.cpu.time;
      }
      gateArray.write(byte);
      this.cpu.interruptRequested = gateArray.interrupt;
    }
    if (register >= SET_MODE_AND_ROMS) this.mapMemory();
  }

  #ppiInput(port: number): number {
    const { ay } = this;
    if (port === PORT_B) {
      const { inFlyback } = this;
      return PORT_B_LINKS | +inFlyback | (this.cassette?.input(inFlyback) ?? 0);
    }
    const control = this.ppi.pins(PORT_C, 0);
    if (port !== PORT_A || control >> 6 !== AY_READ) return 0xff;
    if (ay.selected === IO_PORT_A) {
      this.keys.noteScan(!this.inRom(this.cpu.pc));
      return ~this.keys.down(control & 0x0f) & 0xff;
    }
    return ay.selected < ay.registers.length ? ay.registers[ay.selected] : 0xff;
  }

  #writePpi(register: number, byte: number): void {
    const { ppi, ay } = this;
    const before = ppi.pins(PORT_C, 0);
    ppi.write(register, byte);
    const portC = ppi.pins(PORT_C, 0);
    this.cassette?.output(portC, portC ^ before);
    if (register === PORT_B || register === CONTROL && byte & 0x80) return;
    const operation = portC >> 6;
    if (operation === AY_SELECT) ay.selected = ppi.pins(PORT_A);
    if (operation === AY_WRITE) this.setAy(ay.selected, ppi.pins(PORT_A));
  }
}
