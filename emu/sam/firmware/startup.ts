/** The system variables and tables as the ROM leaves them after a reset. */

import { asciiBytes, setWord } from "../../bytes.ts";
import { Port } from "../hardware.ts";
import { VERSION_ADDRESS } from "../roms.ts";
import { FONT } from "./font.ts";
import { fillKeyTable } from "./keyboard.ts";
import { INTERRUPT_HANDLER } from "./machine_code.ts";
import { Mode } from "../screen_layout.ts";
import { CLOSED, PageUse, resetScreen, setMode } from "./screens.ts";
import type { System } from "./system.ts";
import {
  ALLOCT,
  ANYIV,
  BUTSTAT,
  CALCULATOR_STACK,
  CHARS,
  CURDISP,
  CUSCRNP,
  FONT_TABLE,
  HEAPEND,
  KBTAB,
  KEY_TABLE,
  LASTPAGE,
  LNCUR,
  MODE,
  PRAMTP,
  PROG,
  PROGRAM_START,
  PRRHS,
  RAM_ADDRESS,
  RAMTOP,
  RASP,
  REPDEL,
  SCLIST,
  SPEEDIC,
  STKEND,
  SUBPPC,
  THFATP,
  UDG,
} from "./system_variables.ts";

const PAGES = 32;
const BASIC_PAGES = 4;
const FIRST_SCREEN_PAGE = PAGES - 2;

/** What only a reset sets up. */
export function powerOn(sys: System): void {
  const { ram, sv, board } = sys;
  board.rom[VERSION_ADDRESS] = 30;
  board.cpu.im = 1;
  ram.fill(PageUse.Basic, ALLOCT, ALLOCT + BASIC_PAGES);
  ram[ALLOCT + PAGES] = 0xff;
  ram.set(FONT, FONT_TABLE);
  fillKeyTable(sys);
  // The cursors, BIN$'s digits, INSTR's wild card, the device, and the speed of flashing.
  sv.set(asciiBytes(">\x80\x8110#D\x01\x11"), LNCUR);
  sv[PRRHS] = 79;
  sv[SUBPPC] = 1;
  // With no mouse plugged in, the ROM reads its buttons as pressed.
  sv[BUTSTAT] = 0x5f;
  sv[LASTPAGE] = BASIC_PAGES - 1;
  sv[PRAMTP] = PAGES - 1;
  sys.setPointer(RAMTOP, 0xffff);
  sys.setPointer(PROG, PROGRAM_START);
  setWord(sv, CHARS, RAM_ADDRESS + FONT_TABLE - 8 * 32);
  setWord(sv, UDG, RAM_ADDRESS + FONT_TABLE + 8 * (144 - 32));
  setWord(sv, KBTAB, RAM_ADDRESS + KEY_TABLE);
  setWord(sv, STKEND, RAM_ADDRESS + CALCULATOR_STACK);
  setWord(sv, ANYIV, INTERRUPT_HANDLER);
  setWord(sv, HEAPEND, RAM_ADDRESS);
}

/** What NEW sets up again: one screen, in MODE 4. */
export function resetSystem(sys: System): void {
  const { ram, sv, board } = sys;
  for (let page = 0; page < PAGES; page++) {
    if (page >= FIRST_SCREEN_PAGE) ram[ALLOCT + page] = PageUse.Screen;
    else if (ram[ALLOCT + page] === PageUse.Screen) ram[ALLOCT + page] = PageUse.Free;
  }
  sv.fill(CLOSED, SCLIST, SCLIST + 16);
  sv[SCLIST - 1] = sv[SCLIST] = sv[CUSCRNP] = FIRST_SCREEN_PAGE | Mode.Four << 5;
  board.output(Port.VMPR, sv[CUSCRNP]);
  sv.set([33, 3], REPDEL);
  sv[RASP] = sv[SPEEDIC] = 81;
  sv[THFATP] = sv[MODE] = sv[CURDISP] = 0;
  setMode(sys, Mode.Four);
  resetScreen(sys);
}
