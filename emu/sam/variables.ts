/** Reads SAM BASIC's variables, which both firmwares lay out alike. */

import { presetInListing } from "../basic/preset.ts";
import { MAX_REAL, roundReal } from "../basic/real.ts";
import { ascii, wordAt } from "../bytes.ts";
import { readPointer } from "../media/sam_pointer.ts";
import type { Variable, Variables } from "../variables.ts";
import { allNumbers, contentLength, HEADER_BYTES, Type, valueOffset } from "./basic/variables.ts";
import { NUMBER_BYTES, readNumber, writeNumber } from "./firmware/calculator.ts";
import { PROG, systemVariables } from "./firmware/system_variables.ts";
import { list } from "./basic/list.ts";
import { tokenise } from "./basic/tokenise.ts";

const END = 0xff;

export const variables: Variables = {
  form: /^[a-z]\w*(\(\d+(,\d+)*\))?$/,
  examples: "score or a(3)",
  firstSubscript: 1,
  *all(machine) {
    const [numbers, blocks] = machine.variableMemory();
    for (const [at, name] of allNumbers(numbers, 0)) {
      if (!(numbers[at] & (Type.Hidden | Type.Unused))) {
        yield numbersAt(numbers, valueOffset(numbers, at), name, []);
      }
    }
    for (let at = 0; blocks[at] < END; at += HEADER_BYTES + contentLength(blocks, at)) {
      const block = blocks[at] & Type.Hidden ? undefined : blockAt(blocks, at);
      if (block) yield block;
    }
  },
  preset: presetInListing({ list, compile: tokenise }),
  listing(machine) {
    const [{ buffer, byteOffset }] = machine.variableMemory();
    const ram = new Uint8Array(buffer);
    return list(ram.subarray(readPointer(systemVariables(ram), PROG), byteOffset));
  },
  largest: () => MAX_REAL,
};

function numbersAt(bytes: Uint8Array, first: number, name: string, sizes: number[]): Variable {
  return {
    name,
    sizes,
    get: (element) => readNumber(bytes, first + element * NUMBER_BYTES),
    set: (element, value) => writeNumber(bytes, first + element * NUMBER_BYTES, roundReal(value)),
  };
}

/** A string or an array. Nothing if its sizes disagree, as they do while the ROM is making it. */
function blockAt(blocks: Uint8Array, at: number): Variable | undefined {
  const type = blocks[at];
  const name = ascii(blocks.subarray(at + 1, at + 1 + (type & Type.NameLength))).toLowerCase();
  const contents = blocks.subarray(at + HEADER_BYTES).subarray(0, contentLength(blocks, at));
  if (!(type & (Type.NumberArray | Type.StringArray))) {
    return { name: `${name}$`, sizes: [], get: () => ascii(contents) };
  }
  const sizes = Array.from({ length: contents[0] }, (_, index) => wordAt(contents, 1 + 2 * index));
  const first = 1 + 2 * sizes.length;
  const count = sizes.reduce((product, size) => product * size, 1);
  const elementBytes = type & Type.NumberArray ? NUMBER_BYTES : 1;
  if (!count || first + count * elementBytes !== contents.length) return undefined;
  if (type & Type.NumberArray) return numbersAt(contents, first, name, sizes);
  const length = sizes.pop() ?? 0;
  const get = (element: number): string =>
    ascii(contents.subarray(first + element * length, first + (element + 1) * length));
  return { name: `${name}$`, sizes, get };
}
