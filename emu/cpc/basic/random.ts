/** RND: a linear congruential generator, whose state is four bytes of RAM. */

import { mantissaWord } from "../../basic/real.ts";
import { wordAt } from "../../bytes.ts";
import { RANDOM_STATE_6128 as STATE, setRandomState } from "../random_seed.ts";

const POWER_ON_STATE = 0x89656c07;

export function randomize(ram: Uint8Array, seed: number): void {
  setRandomState(ram, STATE, POWER_ON_STATE ^ (seed && mantissaWord(seed)));
}

export function lastRandom(ram: Uint8Array): number {
  return (wordAt(ram, STATE) + wordAt(ram, STATE + 2) * 0x1_0000) / 0x1_0000_0000;
}

export function nextRandom(ram: Uint8Array): number {
  const high = wordAt(ram, STATE + 2);
  const state = wordAt(ram, STATE) + high * 0x1_0000;
  setRandomState(ram, STATE, state * 0x8965 + 0x6c078965 + (high * 0x6c07 << 16));
  return lastRandom(ram);
}
