/** The VIP with either firmware. */

import { FRAME_CYCLES } from "../chips/cdp1861.ts";
import { InputError } from "../errors.ts";
import type { Machine, StartMachine, StartOptions } from "../machine.ts";
import type { Board, Processor } from "./board.ts";
import { start as startBuiltIn } from "./built_in.ts";
import { FETCH_LOOP, PROGRAM_START, R } from "./layout.ts";
import { boardWithProgram, START_CYCLE, toMachine } from "./machine.ts";
import { INTERPRETER, MONITOR, recogniseRom } from "./roms.ts";

export const start: StartMachine = (options) =>
  options.roms?.length ? startGenuine(options.roms, options) : startBuiltIn(options);

function startGenuine(roms: readonly Uint8Array[], options: StartOptions): Machine {
  if (!roms.every(recogniseRom)) throw new InputError("a ROM is not one of the VIP's");
  const [monitor, interpreter] = [MONITOR, INTERPRETER].map((name) => {
    const image = roms.find((rom) => recogniseRom(rom) === name);
    if (!image) throw new InputError(`the genuine firmware also needs the ${name}`);
    return image;
  });
  const board = boardWithProgram(monitor, options);
  board.ram.set(interpreter);
  const processor = { step: () => board.cpu.step() };
  boot(board, processor);
  return toMachine(board, { name: "RCA CHIP-8", processor, parts: {} }, options);
}

/** The display is off until the last few cycles, so the video's phase is free to choose. */
function boot(board: Board, processor: Processor): void {
  const { cpu, video } = board;
  for (let cycles = 0; cycles < FRAME_CYCLES; cycles += processor.step(1)) {
    const fetching = cpu.p === R.Interpreter && cpu.r[R.Interpreter] === FETCH_LOOP;
    if (fetching && cpu.r[R.Pc] === PROGRAM_START) {
      video.cycle = START_CYCLE;
      return;
    }
  }
  throw new InputError("the firmware did not reach the program");
}
