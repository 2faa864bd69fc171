/** What follows a BASIC program's lines, in memory and in a file. */

import { asciiBytes } from "../bytes.ts";

const END_OF_LIST = [0xff, 0xff];

/** A numeric variable: its name's length less one, the distance to the next, the rest of the name. */
function wholeNumber(restOfName: string, link: number[], value: number): number[] {
  return [restOfName.length, ...link, ...asciiBytes(restOfName), 0, 0, value & 0xff, value >> 8, 0];
}

/** After CLEAR: a list for each initial letter, all empty but for yos, yrg, xos and xrg. */
export const EMPTY_VARIABLES = Uint8Array.from([
  ...[..."abcdefghijklmnopqrstuvwxyz"]
    .flatMap((letter) => letter === "x" ? [25, 0] : letter === "y" ? [3, 0] : END_OF_LIST),
  ...[192, 256].flatMap((range) => [
    ...wholeNumber("os", [8, 0], 0),
    ...wholeNumber("rg", END_OF_LIST, range),
  ]),
]);

/** Room for more numeric variables, ahead of the strings and arrays. */
export const GAP_BYTES = 512;
