/**
 * This folder reads and finds a game's numbers, such as its score. This file defines a `Place`,
 * which says where a number is kept and in what form. search.ts finds a place from what a player
 * saw, and finder/ finds one with no help.
 */

import type { Machine } from "../machine.ts";

export type Format = "binary" | "bcd" | "digits" | "text";
export type Order = "low-first" | "high-first";

/** The number that the player sees is what is stored, times `times`, plus `plus`. */
export interface Scale {
  times?: number;
  plus?: number;
}

export interface Address extends Scale {
  address: number;
  bytes: number;
  /** The bank of RAM to use, regardless of which bank is paged in. */
  bank?: number;
  /** The default is `binary`. */
  format?: Format;
  /** The default is the format's `usualOrder`. */
  order?: Order;
  /** The character code of 0 in `text`, for a game with its own font. */
  zero?: number;
}

export interface NamedVariable extends Scale {
  /** A BASIC variable or a CHIP-8 register, in lower case. */
  variable: string;
}

export type Place = Address | NamedVariable;

/** How many different values one byte holds in each format. */
export const RADIX: Record<Format, number> = { binary: 256, bcd: 100, digits: 10, text: 10 };
export const ASCII_ZERO = 0x30;
export const SPACE = 0x20;

/**
 * Digits are usually stored in the order that they are printed, and other numbers low byte first.
 */
export function usualOrder(format: Format = "binary"): Order {
  return RADIX[format] === 10 ? "high-first" : "low-first";
}

/** The address of a number's byte. `rank` is 0 for the least significant. */
export function addressOf({ address, bytes, format, order }: Address, rank: number): number {
  return address + ((order ?? usualOrder(format)) === "low-first" ? rank : bytes - 1 - rank);
}

/** Whether two places share a byte. */
export function overlap(a: Place, b: Place): boolean {
  return "address" in a && "address" in b && a.bank === b.bank &&
    a.address < b.address + b.bytes && b.address < a.address + a.bytes;
}

/** Returns NaN if the bytes are not a number in the place's format. */
export function readAddress(memory: Pick<Machine, "peek">, place: Address): number {
  const { bytes, bank, format = "binary", zero = ASCII_ZERO } = place;
  const radix = RADIX[format];
  let value = 0;
  for (let rank = bytes - 1; rank >= 0; rank--) {
    let digit = memory.peek(addressOf(place, rank), bank);
    if (format === "bcd") digit = (digit & 15) < 10 ? digit - 6 * (digit >> 4) : radix;
    if (format === "text") {
      const isPadding = digit === SPACE && !value && rank > 0 && (zero > SPACE || zero + 9 < SPACE);
      digit = isPadding ? 0 : digit - zero;
    }
    if (digit < 0 || digit >= radix) return NaN;
    value = value * radix + digit;
  }
  return scaled(value, place);
}

export function writeAddress(memory: Pick<Machine, "poke">, place: Address, value: number): void {
  const { bytes, bank, format = "binary", zero = ASCII_ZERO } = place;
  const radix = RADIX[format];
  value = unscaled(value, place);
  for (let rank = 0; rank < bytes; rank++, value = Math.floor(value / radix)) {
    let byte = value % radix;
    if (format === "bcd") byte += 6 * Math.floor(byte / 10);
    if (format === "text") byte += zero;
    memory.poke(addressOf(place, rank), byte, bank);
  }
}

export function scaled(stored: number, { times = 1, plus = 0 }: Scale): number {
  return stored * times + plus;
}

/**
 * Returns the whole number to store so that the player sees `value`, or the nearest number to it.
 */
export function unscaled(value: number, { times = 1, plus = 0 }: Scale): number {
  return Math.round((value - plus) / times);
}
