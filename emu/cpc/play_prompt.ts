/** Answers the genuine ROM's "Press PLAY then any key", as the deck's PLAY key is always down. */

import { ascii } from "../bytes.ts";
import type { Z80 } from "../chips/z80.ts";
import type { Board } from "./board.ts";

/** A call that waits for a key, one that hides the cursor, and a test for ESC in either ROM. */
// deno-lint-ignore no-control-regex -- these are opcodes
const PROMPT = /(?<=\xcd..)\xcd..\xfe[\x1b\xfc]\xc8\x37/s;
/** The most that the wait for a key keeps on the stack. */
const WAIT_STACK_BYTES = 12;
/** The prompt's caller keeps the message's number on the stack. "Press REC" is left to the user. */
const MESSAGE_SLOT = 5;
const PRESS_PLAY = 0x83;
/** One look at the key buffer takes fewer instructions than this. */
const LOOK_INSTRUCTIONS = 100;
const ANY_KEY = 0x20;

/** Gives a function to call between frames. It returns from the wait, as a key would. */
export function promptAnswerer(board: Board): () => void {
  const { cpu, lowerRom } = board;
  const afterWait = ascii(lowerRom).search(PROMPT);
  return () => {
    if (!cpu.iff1 || cpu.page || cpu.pc >= lowerRom.length || !board.inRom(cpu.pc)) return;
    for (let slot = cpu.sp; slot <= cpu.sp + WAIT_STACK_BYTES; slot += 2) {
      if ((board.peek(slot) | board.peek(slot + 1) << 8) !== afterWait) continue;
      if (board.peek(slot + MESSAGE_SLOT) !== PRESS_PLAY) return;
      finishLookingForKey(cpu, slot);
      Object.assign(cpu, { pc: afterWait, sp: slot + 2, a: ANY_KEY });
      return;
    }
  };
}

/**
 * The firmware alters its count of waiting keys as it looks for one, and then puts it back. Leaving
 * in between would make up keys, so this runs on, in no time, until the stack is back at `slot`.
 */
function finishLookingForKey(cpu: Z80, slot: number): void {
  const { time, r, interruptRequested } = cpu;
  cpu.interruptRequested = false;
  for (let step = 0; step < LOOK_INSTRUCTIONS && cpu.sp < slot; step++) cpu.run(cpu.time + 1);
  Object.assign(cpu, { time, r, interruptRequested });
}
