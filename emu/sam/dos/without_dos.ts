/** Lets a genuine ROM save to the disc and load from it when no DOS has been booted. */

import { asciiBytes } from "../../bytes.ts";
import type { Board } from "../board.ts";
import { asReport, Code } from "../firmware/reports.ts";
import * as SVAR from "../firmware/system_variables.ts";
import { LMPR_RAM0 } from "../hardware.ts";
import type { Hooks } from "./hooks.ts";
import { DOS_CODES } from "./reports.ts";

export const ERROR_RESTART = 8;

/** As DEVICE d1 does. The ROM starts with the tape, where the built-in firmware starts with the disc. */
export function selectDisc({ ram }: Board): void {
  SVAR.systemVariables(ram).set(asciiBytes("D\x01"), SVAR.PSLD);
}

/** The words of a DOS's reports are in the DOS, so the ROM is given the nearest of its own. */
function romCodeFor(code: number): number {
  if (code === DOS_CODES["Not enough space"] || code === DOS_CODES["Directory full"]) {
    return Code.OutOfMemory;
  }
  return code > Code.MissingDisk ? Code.LoadingError : code;
}

/** For a Z80 that has just made an RST 8. */
export function standInForDos({ cpu, ram, lmpr }: Board, hooks: Hooks): void {
  const sv = SVAR.systemVariables(ram);
  if (lmpr & LMPR_RAM0 || sv[SVAR.DOSFLG]) return;
  try {
    hooks.serve();
  } catch (error) {
    // The ROM takes the code from the address on the stack.
    sv[SVAR.ERRNR] = romCodeFor(asReport(error).code);
    cpu.push(SVAR.SVAR_ADDRESS + SVAR.ERRNR);
    cpu.pc = ERROR_RESTART;
  }
}
