/** The palette lives in tables in RAM, from which the interrupts load the hardware. */

import { Mode } from "../screen_layout.ts";
import { Code, fail } from "./reports.ts";
import type { System } from "./system.ts";
import { LINICOLS, PALFLAG, PALTAB, SPEEDIC, SPEEDINK } from "./system_variables.ts";

/** The last four are MODE 3's. */
// deno-fmt-ignore
const DEFAULT_PALETTE = [
  0, 16, 32, 48, 64, 80, 96, 120, 0, 17, 34, 51, 68, 85, 102, 127, 0, 17, 34, 127,
];
const PHASE_BYTES = DEFAULT_PALETTE.length;
export const PALTAB_BYTES = 2 * PHASE_BYTES;
export const NO_LINE = 0xff;
const CHANGE_BYTES = 4;
const LINICOLS_LIMIT = LINICOLS + 127 * CHANGE_BYTES;

export function resetPalette(sys: System): void {
  sys.ram.set([...DEFAULT_PALETTE, ...DEFAULT_PALETTE, NO_LINE], PALTAB);
  if (sys.mode === Mode.Three) swapMode3Palette(sys);
}

/** Exchanges the first four colours with the spares, on the way into or out of MODE 3. */
export function swapMode3Palette({ ram }: System): void {
  for (const phase of [PALTAB, PALTAB + PHASE_BYTES]) {
    const spares = ram.slice(phase + 16, phase + PHASE_BYTES);
    ram.copyWithin(phase + 16, phase, phase + 4);
    ram.set(spares, phase);
  }
}

/** The first change, from `start` on, whose line is at least `line`; or the table's end. */
export function findChange(ram: Uint8Array, line: number, start = LINICOLS): number {
  let at = start;
  while (at < LINICOLS_LIMIT && ram[at] < line) at += CHANGE_BYTES;
  return at;
}

/** Sets the two colours that a position alternates between; with none, cancels a line's change. */
export function setPalette(
  { ram }: System,
  position: number,
  colours: number[],
  line: number,
): void {
  if (line === NO_LINE) {
    [ram[PALTAB + position], ram[PALTAB + PHASE_BYTES + position]] = colours;
    return;
  }
  let at = findChange(ram, line);
  while (at < LINICOLS_LIMIT && ram[at] === line && ram[at + 1] !== position) at += CHANGE_BYTES;
  const end = findChange(ram, NO_LINE);
  const exists = ram[at] === line;
  if (colours.length === 0) {
    if (exists) ram.copyWithin(at, at + CHANGE_BYTES, end + 1);
    return;
  }
  if (!exists) {
    if (end === LINICOLS_LIMIT) fail(Code.TooManyPaletteChanges);
    ram.copyWithin(at + CHANGE_BYTES, at, end + 1);
  }
  ram.set([line, position, ...colours], at);
}

/** The frame interrupt's share: loads the colours for the top of the screen, and flashes. */
export function refreshPalette({ ram, sv, board }: System): void {
  const phase = PALTAB + (sv[PALFLAG] & 1) * PHASE_BYTES;
  for (let i = 0; i < 16; i++) board.video.clut[i] = ram[phase + i] & 0x7f;
  board.lineInterrupt = ram[LINICOLS] < NO_LINE ? ram[LINICOLS] + 1 : NO_LINE;
  if (--sv[SPEEDIC] !== 0) return;
  sv[SPEEDIC] = sv[SPEEDINK];
  sv[PALFLAG]++;
  for (let at = findChange(ram, NO_LINE) - CHANGE_BYTES; at >= LINICOLS; at -= CHANGE_BYTES) {
    [ram[at + 2], ram[at + 3]] = [ram[at + 3], ram[at + 2]];
  }
}

/**
 * The line interrupt: makes a line's changes, and asks for the next. The ROM is interrupted as the
 * line starts and waits for it to end; we are interrupted when it has.
 */
export function changePaletteAtLine({ ram, board }: System): void {
  const line = board.lineInterrupt - 1;
  let at = findChange(ram, line);
  for (; at < LINICOLS_LIMIT && ram[at] === line; at += CHANGE_BYTES) {
    board.video.clut[ram[at + 1] & 15] = ram[at + 2] & 0x7f;
  }
  board.lineInterrupt = ram[at] > line && ram[at] < NO_LINE ? ram[at] + 1 : NO_LINE;
}
