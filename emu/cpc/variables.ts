/** Reads Locomotive BASIC's variables, which both firmwares lay out alike. */

import { presetInListing } from "../basic/preset.ts";
import { MAX_REAL, roundReal } from "../basic/real.ts";
import { ascii, setWord, toSigned16, wordAt } from "../bytes.ts";
import type { Machine } from "../machine.ts";
import type { Variable, Variables } from "../variables.ts";
import { list, realAt } from "./basic/lister.ts";
import { tokenise } from "./basic/tokeniser.ts";
import { afterName, PROGRAM_START } from "./basic/tokens.ts";
import { FUNCTION_FLAG, INTEGER, LINK_BYTES, REAL, setReal, STRING } from "./basic/workspace.ts";

const SUFFIXES: Record<number, string> = { [INTEGER]: "%", [STRING]: "$", [REAL]: "" };
const LARGEST_INTEGER = 0x7fff;
/** Names are stored without this bit, which their digits and full stops lose too. */
const LOWER_CASE = 0x20;

export const variables: Variables = {
  form: /^[a-z][a-z\d.]*%?(\(\d+(,\d+)*\))?$/,
  examples: "score, lives% or a(3)",
  firstSubscript: 0,
  *all(machine) {
    const [simple, arrays] = machine.variableMemory();
    for (let at = 0; at < simple.length;) {
      const { name, type, next } = entryAt(simple, at);
      at = next + (type & FUNCTION_FLAG ? 2 : type);
      if (type in SUFFIXES && at <= simple.length) {
        yield variableAt(machine, simple, next, name, type, []);
      }
    }
    for (let at = 0; at < arrays.length;) {
      const { name, type, next } = entryAt(arrays, at);
      const sizes = Array.from(
        { length: arrays[next + 2] },
        (_, dimension) => wordAt(arrays, next + 3 + 2 * dimension),
      ).reverse();
      const first = next + 3 + 2 * sizes.length;
      at = next + 2 + wordAt(arrays, next);
      const bytes = sizes.reduce((product, size) => product * size, type);
      if (!(type in SUFFIXES) || !bytes || first + bytes !== at || at > arrays.length) return;
      yield variableAt(machine, arrays, first, name, type, sizes);
    }
  },
  preset: presetInListing({ list, compile: tokenise }),
  listing(machine) {
    const [{ buffer, byteOffset }] = machine.variableMemory();
    return list(new Uint8Array(buffer).subarray(PROGRAM_START, byteOffset));
  },
  largest: (name) => name.includes("%") ? LARGEST_INTEGER : MAX_REAL,
};

function entryAt(bytes: Uint8Array, at: number): { name: string; type: number; next: number } {
  const end = afterName(bytes, at + LINK_BYTES);
  let name = "";
  for (at += LINK_BYTES; at < end; at++) name += String.fromCharCode(bytes[at] & 0x7f | LOWER_CASE);
  return { name, type: (bytes[end] ?? 0) + 1, next: end + 1 };
}

function variableAt(
  machine: Machine,
  bytes: Uint8Array,
  first: number,
  name: string,
  type: number,
  sizes: number[],
): Variable {
  // In memory it is the first subscript that steps fastest.
  const offsetOf = (element: number): number => {
    let stored = 0;
    for (const size of sizes.toReversed()) {
      stored = stored * size + element % size;
      element = Math.floor(element / size);
    }
    return first + stored * type;
  };
  return {
    name: name + SUFFIXES[type],
    sizes,
    get(element) {
      const at = offsetOf(element);
      if (type === INTEGER) return toSigned16(wordAt(bytes, at));
      if (type === REAL) return realAt(bytes, at);
      return ascii(
        new Uint8Array(bytes[at]).map((_, i) => machine.peek(wordAt(bytes, at + 1) + i)),
      );
    },
    set(element, value) {
      if (type === INTEGER) setWord(bytes, offsetOf(element), Math.min(value, LARGEST_INTEGER));
      if (type === REAL) setReal(bytes, offsetOf(element), roundReal(value));
    },
  };
}
