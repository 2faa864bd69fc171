import { setWord } from "../bytes.ts";

/** Where the 6128's firmware keeps the state of `RND`. The built-in firmware does the same. */
export const RANDOM_STATE_6128 = 0xb100;

export function setRandomState(ram: Uint8Array, address: number, seed: number): void {
  setWord(ram, address, seed);
  setWord(ram, address + 2, seed >>> 16);
}
