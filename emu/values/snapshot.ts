/** A copy of every number that a machine holds at one moment. */

import type { Machine, MachineId } from "../machine.ts";
import { MACHINES } from "../machines.ts";
import type { Variables } from "../variables.ts";
import { type Place, readAddress, scaled } from "./place.ts";

/**
 * Arrays with more elements than this are skipped, since they are maps or tables and hold no score.
 */
const MOST_ELEMENTS = 256;

export interface Snapshot {
  machine: MachineId;
  /** All of memory by address or, on a machine with banks, one bank after another. */
  ram: Uint8Array;
  variables: Map<string, number>;
}

export function snapshotOf(machine: Machine, language: Variables): Snapshot {
  const { addressLimit, banks } = MACHINES[machine.spec.id];
  const { count, bytes } = banks ?? { count: 1, bytes: addressLimit };
  const ram = new Uint8Array(count * bytes);
  for (let bank = 0, to = 0; bank < count; bank++) {
    for (let address = 0; address < bytes; address++) ram[to++] = machine.peek(address, bank);
  }
  return { machine: machine.spec.id, ram, variables: numbersIn(machine, language) };
}

/** Every numeric variable and element, under the name that game.json would give it. */
export function numbersIn(machine: Machine, language: Variables): Map<string, number> {
  const numbers = new Map<string, number>();
  for (const { name, sizes, get } of language.all(machine)) {
    const count = sizes.reduce((product, size) => product * size, 1);
    if (!language.form.test(name) || count > MOST_ELEMENTS) continue;
    for (let element = 0; element < count; element++) {
      const subscripts = subscriptsOf(element, sizes).map((each) => each + language.firstSubscript);
      numbers.set(sizes.length ? `${name}(${subscripts})` : name, Number(get(element)));
    }
  }
  return numbers;
}

function subscriptsOf(element: number, sizes: number[]): number[] {
  const subscripts: number[] = [];
  for (const size of sizes.toReversed()) {
    subscripts.unshift(element % size);
    element = Math.floor(element / size);
  }
  return subscripts;
}

/** Reads a place whose address is an offset into `ram`. Returns NaN if it holds no number. */
export function readSnapshot({ machine, ram, variables }: Snapshot, place: Place): number {
  if ("variable" in place) return scaled(variables.get(place.variable) ?? NaN, place);
  const bankBytes = MACHINES[machine].banks?.bytes ?? 0;
  const peek = (address: number, bank?: number): number =>
    ram[bank === undefined ? address : bank * bankBytes + address % bankBytes] ?? NaN;
  return readAddress({ peek }, place);
}

/** The offsets of the bytes that differ between any of the snapshots, in ascending order. */
export function changedOffsets([first, ...others]: Snapshot[]): number[] {
  const wordsOf = ({ ram }: Snapshot): Int32Array =>
    new Int32Array(ram.buffer, ram.byteOffset, ram.length >> 2);
  const base = wordsOf(first);
  const differences = new Int32Array(base.length);
  for (const words of others.map(wordsOf)) {
    for (let at = 0; at < base.length; at++) differences[at] |= base[at] ^ words[at];
  }
  const bytes = new Uint8Array(differences.buffer);
  const offsets: number[] = [];
  for (let at = 0; at < bytes.length; at++) if (bytes[at]) offsets.push(at);
  return offsets;
}

/**
 * Returns a function that turns an offset into the snapshot's `ram` into an address in the machine.
 * The address names a bank only if the program uses more RAM than the CPU can address.
 */
export function locator({ machine, ram }: Snapshot): (place: Place) => Place | undefined {
  const { addressLimit, banks } = MACHINES[machine];
  const isPaged = ram.subarray(addressLimit).some(Boolean);
  return (place) => {
    if (!banks || "variable" in place || !isPaged && place.address < addressLimit) return place;
    const within = place.address % banks.bytes;
    if (within + place.bytes > banks.bytes) return undefined;
    // The extra banks are nearly always paged into the second quarter of the address space.
    const address = place.address < addressLimit ? place.address : banks.bytes + within;
    return { ...place, address, bank: Math.floor(place.address / banks.bytes) };
  };
}
