/** Facts about the SAM Coupé that the board and the firmware both need. */

import { PAGE_MASK, PAGE_SIZE } from "../media/sam_pointer.ts";

export { PAGE_MASK, PAGE_SIZE };

export const CLOCK_HZ = 6_000_000;
export const LINE_T_STATES = 384;
/** A frame starts with its interrupt, and each line with the right border of the line above. */
export const FRAME_T_STATES = 312 * LINE_T_STATES;
/** How long the interrupt line stays low. */
export const INTERRUPT_T_STATES = 128;
export const TOP_BORDER_LINES = 68;
/** When in its line the paper starts. It lasts to the end of the line. */
export const PAPER_START_T_STATES = 128;

export const RAM_SIZE = 32 * PAGE_SIZE;
export const ROM_SIZE = 2 * PAGE_SIZE;
/** BOOT takes the last page below the screen. */
export const DOS_PAGE = 29;
/** The address at which MasterDOS then keeps its variables. */
export const DOS_VARIABLES = (DOS_PAGE + 1) * PAGE_SIZE + 0x220;

/** The low byte of each port. Some are one thing to read and another to write. */
export const enum Port {
  DISC_COMMAND = 224,
  DISC_DATA = 227,
  CLUT = 248,
  PEN = 248,
  LINE = 249,
  STATUS = 249,
  LMPR = 250,
  HMPR = 251,
  VMPR = 252,
  MIDI = 253,
  BORDER = 254,
  KEYBOARD = 254,
  SOUND = 255,
  ATTRIBUTES = 255,
  SOUND_ADDRESS = 511,
}

/** LMPR and HMPR hold a page number below these bits. */
export const LMPR_RAM0 = 0x20;
export const LMPR_ROM1 = 0x40;
export const LMPR_WPRAM = 0x80;
export const HMPR_MD3S = 0x60;
export const HMPR_MCNTRL = 0x80;
export const BORDER_MIC = 0x08;
export const BORDER_BEEP = 0x10;
export const BORDER_SOFF = 0x80;
