/** Parses a POKE as a magazine would print it. */

import { InputError } from "../../emu/errors.ts";

const NUMBER = String.raw`(?:[&#$]|0x)[\da-f]+|\d+`;
const POKE = new RegExp(String.raw`^(?:poke)?\s*(${NUMBER})\s*[, ]\s*(${NUMBER})$`, "i");

/**
 * Parses one POKE, or several joined by colons. `addressLimit` is the size of the machine's memory.
 */
export function parsePokes(text: string, addressLimit: number): [address: number, byte: number][] {
  return text.split(":").map((each) => {
    const [address, byte] = each.trim().match(POKE)?.slice(1)
      .map((number) => Number(number.replace(/^[&#$]/, "0x"))) ?? [];
    if (address === undefined) {
      throw new InputError("write an address and a value, such as &9C40,255");
    }
    if (address >= addressLimit) throw new InputError(`the address must be below ${addressLimit}`);
    if (byte > 255) throw new InputError("the value must be from 0 to 255");
    return [address, byte];
  });
}
