/** The built-in ROM's hexadecimal digits, and reading digits back from the display. */

import { GLYPH_ROWS, parseFont } from "../basic/font.ts";
import { hex } from "../bytes.ts";
import { BYTES_PER_LINE, PICTURE_WIDTH } from "../chips/cdp1861.ts";
import type { Board } from "./board.ts";
import { DIGIT_TABLE, ROM_SIZE, ROM_START } from "./layout.ts";

const DIGIT_WIDTH = 4;
const DIGIT_HEIGHT = 5;
const DIGITS = Array.from({ length: 16 }, (_, digit) => digit);

const FONT = parseFont(`
  .##. ..#. ###. ###. #..# #### .##. #### .##. .##. .##. ###. .### ###. #### ####
  #..# .##. ...# ...# #..# #... #... ...# #..# #..# #..# #..# #... #..# #... #...
  #..# ..#. .##. .##. #### ###. ###. ..#. .##. .### #### ###. #... #..# ###. ###.
  #..# ..#. #... ...# ...# ...# #..# .#.. #..# ...# #..# #..# #... #..# #... #...
  .##. ..#. #### ###. ...# ###. .##. .#.. .##. .##. #..# ###. .### ###. #### #...
  .... .... .... .... .... .... .... .... .... .... .... .... .... .... .... ....
  .... .... .... .... .... .... .... .... .... .... .... .... .... .... .... ....
  .... .... .... .... .... .... .... .... .... .... .... .... .... .... .... ....
`);

/** A ROM that holds only the digits and their table. */
export function digitRom(): Uint8Array {
  const rom = new Uint8Array(ROM_SIZE);
  const page = rom.subarray(DIGIT_TABLE - ROM_START);
  for (const digit of DIGITS) {
    page[digit] = DIGITS.length + digit * DIGIT_HEIGHT;
    page.set(FONT.subarray(digit * GLYPH_ROWS).subarray(0, DIGIT_HEIGHT), page[digit]);
  }
  return rom;
}

export function digitAddress(board: Board, digit: number): number {
  return DIGIT_TABLE | board.read(DIGIT_TABLE | digit & 15);
}

/** Eight rows, blank for a character that is not a hexadecimal digit. */
export function glyph(board: Board, code: number): Uint8Array {
  const digit = parseInt(String.fromCharCode(code), 16);
  return new Uint8Array(GLYPH_ROWS).map((_, y) =>
    digit >= 0 && y < DIGIT_HEIGHT ? board.read(digitAddress(board, digit) + y) : 0
  );
}

/** A row of text for each height at which digits stand clear of other pixels. */
export function readDigits(board: Board, display: Uint8Array): string[] {
  const pixel = (x: number, y: number): number =>
    x < 0 || x >= PICTURE_WIDTH ? 0 : display[y * BYTES_PER_LINE + (x >> 3)] >> (~x & 7) & 1;
  const standsAt = (digit: number, left: number, top: number): boolean => {
    for (let y = -1; y <= DIGIT_HEIGHT; y++) {
      const row = y < 0 || y === DIGIT_HEIGHT ? 0 : board.read(digitAddress(board, digit) + y);
      for (let x = -1; x <= DIGIT_WIDTH; x++) {
        if (pixel(left + x, top + y) !== (row >> 7 - x & 1)) return false;
      }
    }
    return true;
  };

  const rows: string[] = [];
  for (let y = 0; y < display.length / BYTES_PER_LINE; y++) {
    let row = "";
    let lastX = 0;
    for (let x = 0; x < PICTURE_WIDTH; x++) {
      const digit = DIGITS.find((digit) => standsAt(digit, x, y));
      if (digit === undefined) continue;
      row += (row && x - lastX >= 2 * DIGIT_WIDTH ? " " : "") + hex(digit, 1);
      lastX = x;
    }
    if (row) rows.push(row);
  }
  return rows;
}
