/**
 * Runs every Z80 instruction once before play. A JavaScript compiler leaves out the parts of a
 * function that have not run yet, and compiles it again whenever one is reached. Without this, the
 * Z80's loop would be compiled about twenty times, and run slowly in between.
 */

import { Z80 } from "./z80.ts";
import { Page } from "./z80_loop.ts";

const PAGES = [Page.Main, Page.DD, Page.CB, Page.ED];
const ADDRESSES = 0x10000;

let isWarm = false;

/** Runs every instruction on a spare Z80, the first time that it is called. It changes no result. */
export function warmUpZ80(): void {
  if (isWarm) return;
  isWarm = true;
  const memory = new Uint8Array(ADDRESSES);
  const cpu = new Z80({ memory, input: () => 0, output() {}, acknowledgeInterrupt: () => 0 });
  cpu.trapRestart = 0;
  // Each round has other flags and counts, so that conditions and repeats go both ways.
  for (const fill of [0, 1, 0xff]) {
    for (const page of PAGES) {
      for (let opcode = 0; opcode < 0x100; opcode++) {
        cpu.registers.fill(fill);
        memory.fill(fill, 0, 4)[0] = opcode;
        cpu.pc = cpu.time = 0;
        cpu.page = page;
        cpu.halted = false;
        cpu.run(1);
      }
    }
  }
  cpu.trapFrom = 0;
  cpu.run(cpu.time + 1);
}
