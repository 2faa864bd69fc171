/** What the entries of the jumpblock share. Each has the name and registers of the firmware manual. */

import { setWord, wordAt } from "../../../bytes.ts";
import type { Z80 } from "../../../chips/z80.ts";
import { CARRY, ZERO } from "../../../chips/z80_registers.ts";
import { NO_CHARACTER } from "../keyboard.ts";
import type { System } from "../system.ts";

/** What an entry returns to be called again after the next interrupt. */
export const WAIT = Symbol();
export type Entry = (cpu: Z80, system: System) => unknown;

export const TXT_OUTPUT = 0xbb5a;
/** The first and last entries of the kernel's jumpblock, the main one and the indirections. */
const RANGES = [[0xb900, 0xb91e], [0xbb00, 0xbdf4]];
const RST_LOW_JUMP = 0xcf;

export function restoreJumpblocks(ram: Uint8Array): void {
  for (const [first, last] of RANGES) {
    for (let entry = first; entry <= last; entry += 3) {
      ram[entry] = RST_LOW_JUMP;
      setWord(ram, entry + 1, entry);
    }
  }
}

export function isPatched(ram: Uint8Array, entry: number): boolean {
  return ram[entry] !== RST_LOW_JUMP || wordAt(ram, entry + 1) !== entry;
}

export function setFlags(cpu: Z80, carry: boolean, zero = false): void {
  cpu.f = (carry ? CARRY : 0) | (zero ? ZERO : 0);
}

export function bytesAt({ board }: System, address: number, length: number): Uint8Array {
  return new Uint8Array(length).map((_, i) => board.peek(address + i));
}

/** Gives a character with carry set, or clears carry. */
export function giveCharacter(cpu: Z80, code: number): boolean {
  if (code !== NO_CHARACTER) cpu.a = code;
  setFlags(cpu, code !== NO_CHARACTER);
  return code !== NO_CHARACTER;
}

export function setPair(cpu: Z80, de: number, hl: number): void {
  cpu.de = de & 0xffff;
  cpu.hl = hl & 0xffff;
}
