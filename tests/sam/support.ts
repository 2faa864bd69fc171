import { Wd1772 } from "../../emu/chips/wd1772.ts";
import { assemble } from "../../emu/chips/z80_assembler.ts";
import { ALL_OUTPUTS } from "../../emu/headless.ts";
import type { Machine } from "../../emu/machine.ts";
import type { Floppy } from "../../emu/media/floppy.ts";
import { MGT_BYTES, parseMgt } from "../../emu/media/mgt.ts";
import type { SamFile } from "../../emu/media/samdos.ts";
import { FileType } from "../../emu/media/samdos_entry.ts";
import { Board } from "../../emu/sam/board.ts";
import { toMachine } from "../../emu/sam/machine.ts";
import { spec } from "../../emu/sam/spec.ts";

export interface Bench {
  board: Board;
  machine: Machine;
  run(frames?: number): void;
  /** The colour at a place counted from the paper's top left, in picture pixels. */
  pixel(x: number, y: number): number;
}

/** A bare board whose ROM is the given bytes or assembler source. */
export function benchWith(rom: string | Uint8Array = " halt", floppy?: Floppy): Bench {
  const board = new Board(typeof rom === "string" ? assemble(rom) : rom);
  const controller = board.disc = new Wd1772(floppy);
  const processor = { run: (until: number) => void board.cpu.run(until) };
  const machine = toMachine(board, processor, { firmwareName: "test", parts: { controller } });
  const { width, paper } = spec.picture;
  return {
    board,
    machine,
    run(frames = 1): void {
      while (frames--) machine.runFrame(ALL_OUTPUTS);
    },
    pixel: (x, y) => machine.picture.pixels[(paper.y + y) * width + paper.x + x],
  };
}

export const blankDisc = (): Floppy => parseMgt(new Uint8Array(MGT_BYTES));

export function codeFile(name: string, length: number): SamFile {
  const body = new Uint8Array(length).map((_, at) => at * 7 + (at >> 8) + name.length);
  return { name, type: FileType.Code, start: 32768, typeInfo: new Uint8Array(11), body };
}
