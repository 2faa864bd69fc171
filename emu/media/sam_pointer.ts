/**
 * The SAM's three-byte form of an address or a length, in memory and on disc: a count of 16K pages,
 * then an offset. An address's offset is as the Z80 would see it with the page in section C.
 */

import { setWord, wordAt } from "../bytes.ts";

export const PAGE_SIZE = 0x4000;
export const PAGE_MASK = 0x1f;
export const SECTION_C = 0x8000;

/** In memory, an offset may run on into section D, which is the next page. */
export function readPointer(bytes: Uint8Array, at: number, reach = 2 * PAGE_SIZE): number {
  return (bytes[at] & PAGE_MASK) * PAGE_SIZE + (wordAt(bytes, at + 1) & reach - 1);
}

/** On disc, the top two bits of an offset mean nothing. */
export function readDiscPointer(bytes: Uint8Array, at: number): number {
  return readPointer(bytes, at, PAGE_SIZE);
}

export function writePointer(
  bytes: Uint8Array,
  at: number,
  value: number,
  origin = SECTION_C,
): void {
  bytes[at] = value >> 14 & PAGE_MASK;
  setWord(bytes, at + 1, origin | value & PAGE_SIZE - 1);
}

export function pointerBytes(value: number, origin?: number): number[] {
  const bytes = new Uint8Array(3);
  writePointer(bytes, 0, value, origin);
  return [...bytes];
}
