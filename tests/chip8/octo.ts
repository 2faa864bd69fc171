/** Octo's interpreter, from a checkout, and the programs of chip8Archive. */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { runInThisContext } from "node:vm";
import { type Chip8Options, optionsOf } from "../../emu/chip8/options.ts";
import { withStated } from "../../emu/chip8/stated.ts";
import { statedIn } from "../../emu/chip8/octo_options.ts";

/** The fields of Octo's `Emulator` that we use. */
export interface Octo {
  tick(): void;
  halted: boolean;
  waiting: boolean;
  waitReg: number;
  keys: Record<string, boolean>;
  m: Uint8Array;
  v: number[];
  p: number[][];
  pc: number;
  i: number;
  dt: number;
  hires: boolean;
}

export type StartOcto = (program: Uint8Array, options: Chip8Options) => Octo;

/** The keys of a PC that Octo takes for 0 to F. */
export const OCTO_KEYS = "x123qweasdzc4rfv";

export function loadOcto(checkout: string): StartOcto {
  const source = readFileSync(join(checkout, "js/emulator.js"), "utf8");
  const wrapped = `(function (localStorage, haltBreakpoint) { ${source}; return Emulator; })`;
  const Emulator = runInThisContext(wrapped).call({}, { getItem: () => null }, () => {});
  return (rom, { quirks }) => {
    let flags: number[] | undefined;
    const octo = Object.assign(new Emulator(), {
      shiftQuirks: quirks.shift,
      loadStoreQuirks: quirks.keepI,
      jumpQuirks: quirks.jump,
      clipQuirks: !quirks.wrap,
      logicQuirks: !quirks.keepVF,
      vfOrderQuirks: quirks.flagFirst,
      exportFlags: (saved: number[]) => flags = saved,
      importFlags: () => flags,
    });
    octo.init({ rom });
    return octo;
  };
}

export function archivePrograms(
  checkout: string,
): { name: string; bytes: Uint8Array; options: Chip8Options }[] {
  const list = JSON.parse(readFileSync(join(checkout, "programs.json"), "utf8"));
  return Object.keys(list).map((name) => ({
    name,
    bytes: new Uint8Array(readFileSync(join(checkout, "roms", `${name}.ch8`))),
    options: withStated(optionsOf("octo"), statedIn(list[name]) ?? {}),
  }));
}
