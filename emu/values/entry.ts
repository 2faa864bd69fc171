/** Reads, writes and describes a place, whether it is an address or a variable. */

import { hex } from "../bytes.ts";
import type { Machine } from "../machine.ts";
import { findVariable, type Variables } from "../variables.ts";
import {
  type Address,
  type NamedVariable,
  type Place,
  readAddress,
  scaled,
  unscaled,
  writeAddress,
} from "./place.ts";

/** A place as game.json's `memory` has it. */
export type Entry = Omit<Address, "address"> & { address: string } | NamedVariable;

export function entryOf(place: Place): Entry {
  return "address" in place ? { ...place, address: `0x${hex(place.address)}` } : place;
}

/** Returns NaN for a variable that does not exist now, and for bytes that make no number. */
export function readValue(machine: Machine, language: Variables, place: Place): number {
  if ("address" in place) return readAddress(machine, place);
  const [variable, element = 0] = findVariable(language, machine, place.variable) ?? [];
  return scaled(Number(variable?.get(element)), place);
}

export function writeValue(
  machine: Machine,
  language: Variables,
  place: Place,
  value: number,
): void {
  if ("address" in place) return writeAddress(machine, place, value);
  const [variable, element = 0] = findVariable(language, machine, place.variable) ?? [];
  variable?.set?.(element, unscaled(value, place));
}
