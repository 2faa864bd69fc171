/**
 * Distinguishes a game's real score or lives from the junk that the same address holds while the
 * program is loading.
 */

import type { Address } from "../../emu/values/place.ts";
import { placesReadBy } from "./formula.ts";
import type { Run } from "./run.ts";

/** This many bytes are watched on each side of a value. */
const MARGIN = 16;
/**
 * If this fraction of the bytes around any one address changes in a frame, the program is loading
 * or unpacking over the value.
 */
const OVERWRITTEN_SHARE = 0.6;

/** Follows one named value from frame to frame. */
export class Reading {
  now = NaN;
  before = NaN;
  /**
   * The addresses that the value depends on. The list is empty for a plain program, which has no
   * loader and so no junk to watch for.
   */
  readonly #addresses: Address[];
  readonly #surroundings: Uint8Array;
  #isOverwritten = false;

  constructor(readonly run: Run, readonly name: string) {
    const places = hasLoader(run) ? placesReadBy(run.cartridge.game, name) : [];
    this.#addresses = places.filter((place) => "address" in place);
    this.#surroundings = new Uint8Array(2 * MARGIN * this.#addresses.length);
  }

  update(): void {
    const { machine } = this.run;
    this.before = this.now;
    this.now = this.run.value(this.name);
    this.#isOverwritten = false;
    let at = 0;
    for (const { address, bank } of this.#addresses) {
      let changedBytes = 0;
      for (let offset = -MARGIN; offset < MARGIN; offset++, at++) {
        const byte = machine.peek(address + offset, bank);
        if (byte !== this.#surroundings[at]) changedBytes++;
        this.#surroundings[at] = byte;
      }
      this.#isOverwritten ||= changedBytes >= OVERWRITTEN_SHARE * 2 * MARGIN;
    }
  }

  /** Whether the present reading looks real. `trusted` is the last reading that looked real. */
  isPlausible(trusted = 0): boolean {
    const { now, before, run } = this;
    if (Number.isNaN(now)) return false;
    if (this.#addresses.length === 0 || now === 0) return true;
    if (now === before || !isPlayed(run) || run.tape?.isLoading) return false;
    const isUsualRise = now > trusted && now <= 2 * trusted;
    return isUsualRise || !this.#isOverwritten;
  }
}

/**
 * Whether play has begun. Until the first input, a disc, tape or snapshot counts as still loading
 * or showing its title and demo.
 */
export function isPlayed(run: Run): boolean {
  return !hasLoader(run) || run.eventFrames.last !== undefined;
}

function hasLoader({ cartridge: { media } }: Run): boolean {
  return media !== undefined && media.kind !== "program";
}
