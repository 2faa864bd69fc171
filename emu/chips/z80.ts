// This folder has a file for each chip, named by its part number. A chip knows nothing of the
// machine that it is in. This file is the Z80's state and interrupts, and z80_loop.ts runs its
// instructions.

import type { PathListener } from "../machine.ts";
import { between, bytes, fields, flag, type Part, type StateOf, whole } from "../state.ts";
import { INSTRUCTIONS, watchingInstructions } from "./z80_decode.ts";
import { Exit, Flag, Page, Register, runCommonInstructions } from "./z80_loop.ts";
import { runRareInstruction } from "./z80_rare.ts";
import { Z80Registers } from "./z80_registers.ts";

/**
 * What a board gives its Z80. The methods are called with `cpu.time` at the start of their machine
 * cycle, and add any wait states to it.
 */
export interface Z80Bus {
  /** All of the board's RAM and ROM, which `readMap` and `writeMap` page into view. */
  readonly memory: Uint8Array;
  input(port: number): number;
  output(port: number, byte: number): void;
  /** The byte on the data bus while an interrupt is acknowledged. */
  acknowledgeInterrupt(): number;
}

const NOWHERE = 0x3fffffff;
const NMI_ENTRY = 0x66;

const SAVED_FIELDS = {
  time: whole,
  pc: whole,
  wz: whole,
  q: whole,
  i: whole,
  r: whole,
  im: whole,
  iff1: flag,
  iff2: flag,
  halted: flag,
  page: between(Page.Main, Page.ED, 0x100),
  afterEi: flag,
  afterReadingIff2: flag,
  interruptRequested: flag,
};
const FIELD_NAMES = Object.keys(SAVED_FIELDS) as (keyof typeof SAVED_FIELDS)[];
const STATE = fields({ ...SAVED_FIELDS, registers: bytes(24) });
export type Z80State = StateOf<typeof STATE>;

/** A Zilog NMOS Z80, exact to the machine cycle. */
export class Z80 extends Z80Registers implements Part<Z80State> {
  readonly schema = STATE;
  readonly memory: Uint8Array;
  /** The offset in `memory` of each 16K section of the address space. */
  readonly readMap = Int32Array.of(0, 0x4000, 0x8000, 0xc000);
  readonly writeMap = this.readMap.slice();
  /** The wait before a memory cycle, by its time modulo this length, which is a power of two. */
  waitStates: Uint8Array = new Uint8Array(1);
  /** Memory from this offset up never waits. */
  uncontendedFrom = NOWHERE;
  /** `run` stops rather than fetch an opcode from this offset up. */
  trapFrom = NOWHERE;
  /** `run` also stops just after an RST to this address. */
  trapRestart = NOWHERE;

  /** The present time in T-states. The board may change it. */
  time = 0;
  /** When the current `run` ends. A port handler may bring it forward. */
  until = 0;
  /** The level of the INT pin. */
  interruptRequested = false;

  pc = 0;
  /** The internal address register, also called MEMPTR. */
  wz = 0;
  /**
   * The internal Q register: F if the last instruction set the flags, or else 0. It affects SCF and
   * CCF.
   */
  q = 0;
  i = 0;
  im = 0;
  iff1 = false;
  iff2 = false;
  halted = false;
  /** The low seven bits of R, which count opcode fetches. */
  refreshes = 0;
  /**
   * The opcode page that a prefix has selected. It is `Main` unless a run ended inside a chain of
   * prefixes.
   */
  page: number = Page.Main;
  afterEi = false;
  /** The last instruction was LD A,I or LD A,R. */
  afterReadingIff2 = false;

  /**
   * Receives each branch in the first `watchedBytes` of memory. The built-in BASICs report to it
   * too.
   */
  path: PathListener | undefined;
  watchedBytes = 0;

  #instructions: Int32Array = INSTRUCTIONS;
  #topOfR = 0;
  readonly #bus: Z80Bus;

  constructor(bus: Z80Bus) {
    super();
    this.#bus = bus;
    this.memory = bus.memory;
    this.reset();
  }

  get r(): number {
    return this.#topOfR | this.refreshes;
  }

  set r(byte: number) {
    this.#topOfR = byte & 0x80;
    this.refreshes = byte & 0x7f;
  }

  reset(): void {
    this.af = this.sp = 0xffff;
    this.pc =
      this.i =
      this.r =
      this.im =
      this.page =
        0;
    this.iff1 =
      this.iff2 =
      this.halted =
      this.afterEi =
      this.afterReadingIff2 =
        false;
  }

  watchPath(listener: PathListener | undefined, ramBytes: number): void {
    this.path = listener;
    this.watchedBytes = ramBytes;
    this.#instructions = listener ? watchingInstructions() : INSTRUCTIONS;
  }

  /** Runs whole instructions until `time` reaches `until`. True if a trap stopped it first. */
  run(until: number): boolean {
    this.until = until;
    while (this.time < this.until) {
      const wanted = this.interruptRequested && this.iff1;
      const deferred = this.afterEi || this.page !== Page.Main;
      if (wanted && !deferred) {
        this.#interrupt();
        continue;
      }
      this.afterEi = this.afterReadingIff2 = false;
      if (this.halted) {
        const nops = this.until - this.time + 3 >> 2;
        this.#refresh(nops);
        this.time += 4 * nops;
        break;
      }
      const limit = wanted ? this.time + 1 : this.until;
      const exit = runCommonInstructions(this, this.#instructions, limit);
      if (exit === Exit.Trap) return true;
      if (exit !== Exit.Limit) runRareInstruction(this, exit);
    }
    return false;
  }

  nmi(): void {
    this.#enterInterrupt(5);
    this.wz = this.pc = NMI_ENTRY;
  }

  #interrupt(): void {
    // The flag is copied from IFF2 so late that it sees the interrupt clear it.
    if (this.afterReadingIff2) this.f &= ~Flag.PV;
    const byte = this.#bus.acknowledgeInterrupt();
    this.iff2 = false;
    this.#enterInterrupt(7);
    // In mode 0 the byte is an instruction. Boards only ever offer RST.
    const restart = this.im === 0 ? byte & 0x38 : 0x38;
    this.wz = this.pc = this.im === 2 ? this.#readWord(this.i << 8 | byte) : restart;
  }

  #enterInterrupt(tStates: number): void {
    this.iff1 =
      this.halted =
      this.afterEi =
      this.afterReadingIff2 =
        false;
    this.q = 0;
    this.time += tStates;
    this.#refresh(1);
    this.push(this.pc);
  }

  #refresh(cycles: number): void {
    this.refreshes = this.refreshes + cycles & 0x7f;
  }

  /** Reads an address as it is paged now, taking no emulated time. */
  peek(address: number): number {
    return this.memory[this.readMap[address >> 14 & 3] + (address & 0x3fff)];
  }

  poke(address: number, byte: number): void {
    this.memory[this.writeMap[address >> 14 & 3] + (address & 0x3fff)] = byte;
  }

  /** Reads an address, taking the time of a memory cycle. */
  read(address: number): number {
    this.#memoryCycle(this.readMap[address >> 14 & 3]);
    return this.peek(address);
  }

  write(address: number, byte: number): void {
    this.#memoryCycle(this.writeMap[address >> 14 & 3]);
    this.poke(address, byte);
  }

  #memoryCycle(section: number): void {
    const { waitStates } = this;
    if (section < this.uncontendedFrom) this.time += waitStates[this.time & waitStates.length - 1];
    this.time += 3;
  }

  #readWord(address: number): number {
    return this.read(address) | this.read(address + 1) << 8;
  }

  push(word: number): void {
    this.write(--this.sp, word >> 8);
    this.write(--this.sp, word);
  }

  pop(): number {
    const word = this.#readWord(this.sp);
    this.sp += 2;
    return word;
  }

  input(port: number): number {
    const byte = this.#bus.input(port);
    this.time += 4;
    return byte;
  }

  output(port: number, byte: number): void {
    this.#bus.output(port, byte);
    this.time += 4;
  }

  save(): Z80State {
    const registers = this.registers.slice();
    registers[Register.None] = 0;
    const saved = FIELD_NAMES.map((field) => [field, this[field]]);
    return { ...Object.fromEntries(saved), registers };
  }

  restore(state: Z80State): void {
    Object.assign(this, Object.fromEntries(FIELD_NAMES.map((field) => [field, state[field]])));
    this.registers.set(state.registers);
    this.pc &= 0xffff;
  }
}
