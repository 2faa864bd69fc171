/** The VIP with its built-in firmware: all that a game's page needs. */

import type { Machine, StartMachine, StartOptions } from "../machine.ts";
import { digitRom } from "./digits.ts";
import { Interpreter } from "./interpreter.ts";
import { boardWithProgram, START_CYCLE, toMachine } from "./machine.ts";

/** `rom` supplies the digits. */
export function startInterpreter(rom: Uint8Array, options: StartOptions): Machine {
  const board = boardWithProgram(rom, options);
  const interpreter = new Interpreter(board);
  board.video.cycle = START_CYCLE;
  const firmware = { name: "built-in", processor: interpreter, parts: { interpreter } };
  return toMachine(board, firmware, options);
}

export const start: StartMachine = (options) => startInterpreter(digitRom(), options);
