/** The few of the 6128's system variables that programs are known to PEEK and POKE. */

import { setWord } from "../../bytes.ts";
import type { Basic } from "./basic.ts";
import { PROGRAM_START } from "./tokens.ts";

const HIMEM = 0xae5e;
const GRAPHICS_INKS = 0xb6a3;
const CURSOR = 0xb726;
const WINDOW_EDGES = 0xb729;
const TEXT_INKS = 0xb72f;
const MODE = 0xb7c3;
const SCREEN_BASE = 0xb7c6;

function isSystemVariable(address: number): boolean {
  return address >= HIMEM && address <= SCREEN_BASE;
}

export function publishSystemVariables({ ram, workspace, system }: Basic): void {
  const { screen, graphics, text: { window } } = system;
  const { himem, variablesStart, arraysStart, freeStart, freeEnd } = workspace;
  setWord(ram, HIMEM, himem);
  [PROGRAM_START - 1, variablesStart, variablesStart, arraysStart, freeStart]
    .forEach((address, i) => setWord(ram, 0xae64 + 2 * i, address));
  setWord(ram, 0xb071, freeEnd);
  ram.set([graphics.pen, graphics.paper], GRAPHICS_INKS);
  ram.set([window.row, window.column], CURSOR);
  ram.set([window.top, window.left, window.bottom, window.right], WINDOW_EDGES);
  ram.set([window.pen, window.paper], TEXT_INKS);
  ram.set([screen.mode, screen.offset, screen.offset >> 8, screen.base >> 8], MODE);
}

export function peek(basic: Basic, address: number): number {
  if (isSystemVariable(address)) publishSystemVariables(basic);
  return basic.system.board.peek(address);
}

/** Striped inks, wide text and drawing off the screen are all done by POKE. */
export function poke(basic: Basic, address: number, byte: number): void {
  const { ram, system: { board, screen, graphics, text: { window } } } = basic;
  if (!isSystemVariable(address)) return board.poke(address, byte);
  publishSystemVariables(basic);
  ram[address] = byte;
  [graphics.pen, graphics.paper] = ram.subarray(GRAPHICS_INKS);
  [window.pen, window.paper] = ram.subarray(TEXT_INKS);
  screen.mode = Math.min(ram[MODE], 2);
  screen.drawAt(ram[SCREEN_BASE] << 8, ram[MODE + 1] | ram[MODE + 2] << 8);
}
