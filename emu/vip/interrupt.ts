/**
 * The built-in firmware's display interrupt: it shows each row of the display page on four lines
 * and counts the timers down, in 1,832 cycles, plus 8 for the delay timer and 4 for the tone.
 */

import { BYTES_PER_LINE, PICTURE_LINES } from "../chips/cdp1861.ts";
import type { Board } from "./board.ts";
import { INTERRUPT_ROUTINE, R } from "./layout.ts";

/** R1 marks the routine's progress, as it would for code in a ROM. */
const SHOWING = INTERRUPT_ROUTINE + 1;
const FINISHING = INTERRUPT_ROUTINE + 2;
const LINES_PER_ROW = 4;

export function inInterruptRoutine({ cpu }: Board): boolean {
  const address = cpu.r[R.Interrupt];
  return cpu.p === R.Interrupt && address >= INTERRUPT_ROUTINE && address <= FINISHING;
}

/** Instructions take two cycles, so a wait that stands for them may overrun by one. */
export function inWholeInstructions(cycles: number): number {
  return cycles + (cycles & 1);
}

export function stepInterruptRoutine(board: Board, quietCycles: number): number {
  const { cpu, video } = board;
  const { r } = cpu;
  if (r[R.Interrupt] === INTERRUPT_ROUTINE) {
    r[R.Stack] -= 2;
    board.write(r[R.Stack] + 1, cpu.t);
    board.write(r[R.Stack], cpu.d);
    r[R.Random]++;
    r[R.Interrupt] = SHOWING;
    // An odd number, which puts the instructions after it in step with the DMA.
    return 1;
  }
  if (r[R.Interrupt] === SHOWING) {
    if (video.line < PICTURE_LINES) {
      const row = Math.floor(video.line / LINES_PER_ROW);
      r[R.Dma] = r[R.DisplayPage] & 0xff00 | row * BYTES_PER_LINE;
      return inWholeInstructions(quietCycles);
    }
    r[R.Interrupt] = FINISHING;
    return r[R.Timers] >> 8 ? 18 : 10;
  }
  if (r[R.Timers] >> 8) r[R.Timers] -= 0x100;
  cpu.q = (r[R.Timers] & 0xff) > 0;
  if (cpu.q) r[R.Timers]--;
  cpu.d = board.read(r[R.Stack]++);
  cpu.resume(true);
  r[R.Interrupt] = INTERRUPT_ROUTINE;
  return cpu.q ? 10 : 6;
}
