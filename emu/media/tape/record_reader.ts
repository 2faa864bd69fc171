/** Reads the records that the CPC's and the SAM's ROMs write. */

import type { Head } from "./head.ts";
import { LeaderFinder, MAX_BIT_CYCLE } from "./leader.ts";

export const NO_BYTE = -1;

export class RecordReader {
  readonly #head: Head;
  readonly #shortestOne: number;
  #leaderTicks = 0;

  /** `shortestOne` is the cycle length that divides zeros from ones, measured in leader pulses. */
  constructor(head: Head, shortestOne: number) {
    this.#head = head;
    this.#shortestOne = shortestOne;
  }

  /** Moves to the first bit of the next record. Returns false if the tape ends first. */
  findRecord(): boolean {
    const leader = new LeaderFinder();
    for (let pulse; (pulse = this.#head.nextEdge()) !== Infinity;) {
      if (!leader.take(pulse)) continue;
      this.#leaderTicks = leader.meanTicks;
      return true;
    }
    return false;
  }

  /** Returns `NO_BYTE` if the signal stops. */
  readByte(): number {
    const head = this.#head;
    let byte = 0;
    for (let bit = 0; bit < 8; bit++) {
      const cycle = (head.nextEdge() + head.nextEdge()) / this.#leaderTicks;
      if (cycle > MAX_BIT_CYCLE) return NO_BYTE;
      byte = byte << 1 | +(cycle > this.#shortestOne);
    }
    return byte;
  }

  /** Returns fewer than `count` bytes if the signal stops. */
  readBytes(count: number): Uint8Array {
    const bytes = new Uint8Array(count);
    for (let at = 0; at < count; at++) {
      const byte = this.readByte();
      if (byte === NO_BYTE) return bytes.subarray(0, at);
      bytes[at] = byte;
    }
    return bytes;
  }
}
