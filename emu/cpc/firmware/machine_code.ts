/**
 * Runs programs' machine code on the Z80. As on the genuine machine, each entry of the jumpblock is
 * a restart and an address, so that programs can copy and patch entries. The restarts and the
 * interrupt lead to OUT instructions, which the board turns into traps.
 */

import { hex, setWord, wordAt } from "../../bytes.ts";
import type { Z80 } from "../../chips/z80.ts";
import * as Cost from "./costs.ts";
import { FONT } from "./font.ts";
import { type Entry, isPatched, restoreJumpblocks, TXT_OUTPUT, WAIT } from "./jumpblock/entry.ts";
import { GRAPHICS_ENTRIES } from "./jumpblock/graphics.ts";
import { KERNEL_ENTRIES } from "./jumpblock/kernel.ts";
import { KEYBOARD_ENTRIES } from "./jumpblock/keyboard.ts";
import { SCREEN_ENTRIES } from "./jumpblock/screen.ts";
import { SOUND_ENTRIES } from "./jumpblock/sound.ts";
import { TEXT_ENTRIES } from "./jumpblock/text.ts";
import { EVENT_CLASS, EVENT_ROUTINE } from "./kernel.ts";
import { ROMS_OFF } from "./screen.ts";
import { FONT_ADDRESS } from "./symbols.ts";
import type { System } from "./system.ts";

const JP = 0xc3;
/** Programs PEEK this to learn which model they are on. */
const MODEL_BYTE = 6;
const CPC_6128 = 0x91;
/** Or they read the upper ROM's type, mark and version. */
const BASIC_ROM_VERSION = [0x80, 1, 2];
const RST_FIRM_JUMP = 0xef;
/** PUSH BC; LD BC,&FFFF; OUT (C),C */
const TRAP = [0xc5, 0x01, 0xff, 0xff, 0xed, 0x49];

/** The traps, at the addresses that the genuine restarts jump to where programs know them. */
const enum Trap {
  Interrupt = 0xb941,
  LowJump = 0xb98a,
  FarCall = 0xb9c7,
  Reset = 0xba00,
  Unserved = 0xba08,
  EndOfCall = 0xba10,
  EndOfEvent = 0xba18,
}
const RESTARTS: Record<number, Trap> = {
  0x00: Trap.Reset,
  0x08: Trap.LowJump,
  0x0b: Trap.Unserved,
  0x10: Trap.Unserved,
  0x13: Trap.Unserved,
  0x18: Trap.FarCall,
  0x1b: Trap.Unserved,
  0x23: Trap.Unserved,
  0x28: Trap.Unserved,
  0x38: Trap.Interrupt,
};
const TRAPS = [...Object.values(RESTARTS), Trap.EndOfCall, Trap.EndOfEvent];
/** Jumps to BC, DE and HL, and the restart that reads RAM. */
const SMALL_ROUTINES = { 0x0e: [0xc5, 0xc9], 0x16: [0xd5, 0xc9], 0x1e: [0xe9], 0x20: [0x7e, 0xc9] };
const KERNEL_RAM = 0xb900;
const KERNEL_RAM_END = 0xbb00;
const BASIC_STACK = 0xbff8;
const SAVED_PAIRS = ["pc", "af", "bc", "de", "hl", "ix", "iy"] as const;
const EXPRESS = 0x40;

/** Indirections that the genuine ROMs pass through, and ours cannot. */
const TEXT_HOOKS = [0xbdd3, 0xbdd9];
const HOOKS = [...TEXT_HOOKS, 0xbddc, 0xbde2, 0xbde8];

export interface Host {
  /** Does an interrupt's work; true if it included scanning the keys. */
  interrupt(): boolean;
  reset(): void;
  /** Stops the program, which has used something that only genuine ROMs have. */
  refuse(what: string): void;
}

export class MachineCode {
  isCalled = false;
  isInEvent = false;
  /** In an entry that waits for a key. */
  isWaiting = false;
  /** What the foreground still owed when an event interrupted it. */
  interruptedDebtUs = 0;

  readonly #system: System;
  readonly #cpu: Z80;
  readonly #host: Host;
  #entries: Record<number, Entry> = {
    ...GRAPHICS_ENTRIES,
    ...KERNEL_ENTRIES,
    ...KEYBOARD_ENTRIES,
    ...SCREEN_ENTRIES,
    ...SOUND_ENTRIES,
    ...TEXT_ENTRIES,
  };

  constructor(system: System, host: Host) {
    this.#system = system;
    this.#cpu = system.board.cpu;
    this.#host = host;
    system.board.lowerRom.set(FONT, FONT_ADDRESS);
    system.board.memory.rom.set(BASIC_ROM_VERSION, system.board.lowerRom.length);
  }

  get isRunning(): boolean {
    return this.isCalled || this.isInEvent;
  }

  addEntries(entries: Record<number, Entry>): void {
    this.#entries = { ...this.#entries, ...entries };
  }

  /** Writes the restarts and the jumpblocks. Any other jump into the kernel's RAM is a trap. */
  install(): void {
    const { ram } = this.#system.board;
    ram.fill(RST_FIRM_JUMP, KERNEL_RAM, KERNEL_RAM_END);
    for (const trap of TRAPS) ram.set(TRAP, trap);
    for (const [address, trap] of Object.entries(RESTARTS)) {
      ram[+address] = JP;
      setWord(ram, +address + 1, trap);
    }
    for (const [address, bytes] of Object.entries(SMALL_ROUTINES)) ram.set(bytes, +address);
    ram[MODEL_BYTE] = CPC_6128;
    restoreJumpblocks(ram);
    this.abandon();
  }

  /** BASIC's text goes through the jumpblock, so a program that has patched it sees the text. */
  output(code: number): void {
    const { ram } = this.#system.board;
    if (TEXT_HOOKS.some((entry) => isPatched(ram, entry))) return this.#checkHooks();
    if (!isPatched(ram, TXT_OUTPUT)) return this.#system.output(code);
    this.call(TXT_OUTPUT, []);
    this.#cpu.a = code;
  }

  /** Starts a routine as CALL does: A is the number of parameters and IX points at the last. */
  call(address: number, parameters: number[]): void {
    const cpu = this.#cpu;
    this.#prepareCpu();
    for (const parameter of parameters) cpu.push(parameter);
    cpu.ix = cpu.sp;
    cpu.a = parameters.length;
    cpu.f = 0x68;
    cpu.bc = 0x20ff - (parameters.length << 8);
    cpu.de = parameters.at(-1) ?? address;
    cpu.push(Trap.EndOfCall);
    cpu.pc = address;
    this.isCalled = true;
  }

  /** Puts the firmware as it is at power-on, for a program that is about to take over. */
  restart(): void {
    this.#system.initialise();
    this.install();
  }

  /** Starts a program that takes over the machine, and resets it if it returns. */
  boot(address: number): void {
    this.call(address, []);
    this.#cpu.push(Trap.Reset);
  }

  #prepareCpu(): void {
    const cpu = this.#cpu;
    cpu.sp = BASIC_STACK;
    cpu.im = 1;
    cpu.iff1 = cpu.iff2 = true;
    cpu.halted = false;
    // The second BC is kept ready for writing to the Gate Array.
    cpu.exx();
    cpu.bc = 0x7f80 | this.#system.screen.modeAndRoms;
    cpu.exx();
  }

  /** Runs the next event in a queue, unless one is running. */
  startEvent(queue: number[]): boolean {
    if (this.isInEvent) return false;
    const cpu = this.#cpu;
    const { clock, kernel, board: { ram } } = this.#system;
    const event = kernel.takeEvent(queue);
    if (!this.isCalled) this.#prepareCpu();
    for (const pair of SAVED_PAIRS) cpu.push(cpu[pair]);
    cpu.push(Trap.EndOfEvent);
    cpu.pc = wordAt(ram, event + EVENT_ROUTINE);
    cpu.hl = event + EVENT_ROUTINE + 1;
    cpu.de = event + EVENT_ROUTINE + 2;
    cpu.iff1 = cpu.iff2 = (ram[event + EVENT_CLASS] & EXPRESS) === 0;
    this.interruptedDebtUs = clock.debtUs;
    clock.debtUs = Cost.EVENT;
    this.isWaiting = false;
    return this.isInEvent = true;
  }

  abandon(): void {
    this.isCalled = this.isInEvent = this.isWaiting = false;
    this.#system.screen.setModeAndRoms(ROMS_OFF, ROMS_OFF);
  }

  refuse(what: string): void {
    this.#system.kernel.reset();
    this.install();
    this.#host.refuse(what);
  }

  /** Runs to the next trap and serves it. False if nothing more can happen in this slice. */
  step(): boolean {
    const cpu = this.#cpu;
    const { board, text } = this.#system;
    if (!board.runCpu()) return false;
    text.showCursor(false);
    this.isWaiting = false;
    const trap = cpu.pc - TRAP.length;
    if (TRAPS.includes(trap)) {
      cpu.bc = cpu.pop();
      this.#serve(trap);
    } else if (board.inRom(cpu.pc)) {
      if (cpu.pc in RESTARTS) this.#serve(RESTARTS[cpu.pc]);
      else this.refuse(`ROM code at &${hex(cpu.pc)}`);
    }
    return !this.isWaiting;
  }

  #serve(trap: Trap): void {
    const cpu = this.#cpu;
    const { clock, board } = this.#system;
    switch (trap) {
      case Trap.Interrupt:
        clock.charge(Cost.INTERRUPT + (this.#host.interrupt() ? Cost.SCAN_KEYS : 0));
        return this.#return();
      case Trap.LowJump:
        return this.#serveEntry();
      case Trap.FarCall: {
        const inline = cpu.pop();
        const routine = wordAt(board.ram, wordAt(board.ram, inline));
        if (routine >= 0xc000) return this.refuse(`ROM code at &${hex(routine)}`);
        cpu.push(inline + 2);
        cpu.pc = routine;
        return;
      }
      case Trap.Reset:
        return this.#host.reset();
      case Trap.EndOfCall:
        clock.charge(Cost.RETURN_TO_BASIC);
        return this.#checkHooks();
      case Trap.EndOfEvent:
        for (const pair of SAVED_PAIRS.toReversed()) cpu[pair] = cpu.pop();
        cpu.iff1 = cpu.iff2 = true;
        clock.charge(this.interruptedDebtUs);
        this.isInEvent = false;
        return;
      case Trap.Unserved:
        return this.refuse(`The ROM call at &${hex(cpu.pop() - 1 & 0xffff)}`);
    }
  }

  #serveEntry(): void {
    const cpu = this.#cpu;
    const system = this.#system;
    const inline = cpu.pop();
    const address = cpu.peek(inline) | cpu.peek(inline + 1) << 8;
    const entry = this.#entries[address];
    if (!entry) return this.refuse(`Firmware entry &${hex(address)}`);
    system.clock.charge(Cost.ENTRY);
    this.isWaiting = entry(cpu, system) === WAIT;
    if (this.isWaiting) cpu.pc = inline - 1;
    else this.#return();
  }

  #return(): void {
    this.#cpu.pc = this.#cpu.pop();
    this.#cpu.iff1 = this.#cpu.iff2 = true;
  }

  /** BASIC would otherwise carry on without the program's hooks, and draw the wrong picture. */
  #checkHooks(): void {
    const { ram } = this.#system.board;
    this.abandon();
    const hooked = HOOKS.find((entry) => isPatched(ram, entry));
    if (hooked) return this.refuse(`A patch at &${hex(hooked)}`);
    if (wordAt(ram, 0x39) !== Trap.Interrupt) this.refuse("A new interrupt routine");
  }
}
