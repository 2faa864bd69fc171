/** Screen modes, character sizes, and the sixteen screens that can be open. */

import { Port } from "../hardware.ts";
import { Colour, makeColoursPermanent, setBorder, setColour, solidByte } from "./colours.ts";
import { rescaleX } from "./coordinates.ts";
import { PALTAB_BYTES, resetPalette, swapMode3Palette } from "./palette.ts";
import { Mode, SCREEN_LINES, screenBase } from "../screen_layout.ts";
import { Code, fail } from "./reports.ts";
import { cellWidth } from "./screen_text.ts";
import type { System } from "./system.ts";
import {
  ALLOCT,
  BGFLG,
  CSIZE,
  CURDISP,
  CUSCRNP,
  LSOFF,
  M23LSC,
  M23PAPP,
  M3LSC,
  M3PAPP,
  MODE,
  ORGOFF,
  PALTAB,
  PRPOSN,
  SCLIST,
  THFATP,
  UWRHS,
  WINDMAX,
} from "./system_variables.ts";
import { Channel, clearScreen, selectChannel } from "./windows.ts";

export const CLOSED = 0xff;
/** How ALLOCT marks a page. */
export const enum PageUse {
  Free,
  Basic = 0x40,
  Screen = 0xc0,
}
// A screen that is not in use keeps its variables and its palette after its pixels.
const SAVED_VARIABLES = 0x7eb0;
const SAVED_PALETTE = 0x7fd8;

/** Sets the height of a row, and with it both windows and the graphics origin. */
export function setRowHeight({ sv, mode }: System, height: number, askedWidth = 8): void {
  const width = cellWidth(sv, mode);
  const right = Math.floor((mode === Mode.Three ? 512 : 256) / width) - 1;
  const bottom = Math.floor(SCREEN_LINES / height) - 3;
  sv.set([height, Math.min(width, askedWidth)], CSIZE);
  sv.set([right, 0, 0, bottom, right, 0, bottom + 1, bottom + 2], UWRHS);
  sv.set([bottom, right], WINDMAX);
  sv[LSOFF] = SCREEN_LINES % height;
  sv[ORGOFF] = 2 * height;
}

export function setMode(sys: System, mode: Mode): void {
  const { sv, board } = sys;
  const wasMode3 = sys.mode === Mode.Three;
  sv[MODE] = mode;
  sv[CUSCRNP] = sv[CUSCRNP] & 0x1f | mode << 5;
  if (((board.video.vmpr ^ sv[CUSCRNP]) & 0x1f) === 0) board.output(Port.VMPR, sv[CUSCRNP]);
  setRowHeight(sys, mode === Mode.One ? 8 : 9);
  if (wasMode3 !== (mode === Mode.Three)) {
    if (wasMode3) {
      sv.copyWithin(M23PAPP, M3PAPP, M3PAPP + 2);
      sv.copyWithin(M23LSC, M3LSC, M3LSC + 2);
    } else {
      sv.copyWithin(M3PAPP, M23PAPP, M23PAPP + 2);
      sv.copyWithin(M3LSC, M23LSC, M23LSC + 2);
      for (const colour of [M23PAPP, M23PAPP + 1, M23LSC]) sv[colour] = solidByte(mode, sv[colour]);
    }
    if (sv[THFATP] === 0) rescaleX(sys, wasMode3 ? 0.5 : 2);
    swapMode3Palette(sys);
  }
  clearScreen(sys);
}

/** CLS #: white on black, in the first palette. */
export function resetScreen(sys: System): void {
  selectChannel(sys, Channel.Upper);
  for (let colour = Colour.Over; colour > Colour.Pen; colour--) setColour(sys, colour, 0);
  setColour(sys, Colour.Pen, 7);
  makeColoursPermanent(sys);
  setBorder(sys, 0);
  resetPalette(sys);
  clearScreen(sys);
}

/** Where the list of screens keeps one's VMPR value. */
function listEntry(screen: number): number {
  return screen >= 1 && screen <= 16 ? SCLIST + screen - 1 : fail(Code.InvalidScreen);
}

function openEntry({ sv }: System, screen: number): number {
  return sv[listEntry(screen)] === CLOSED ? fail(Code.InvalidScreen) : listEntry(screen);
}

function store(sys: System, vmpr: number, offset: number, bytes: Uint8Array): void {
  sys.ram.set(bytes, screenBase(vmpr & 0x1e) + offset);
}

function stored(sys: System, vmpr: number, offset: number, length: number): Uint8Array {
  const start = screenBase(vmpr & 0x1e) + offset;
  return sys.ram.subarray(start, start + length);
}

function storeVariables(sys: System): void {
  store(sys, sys.sv[CUSCRNP], SAVED_VARIABLES, sys.sv.subarray(BGFLG, PRPOSN));
}

function switchTo(sys: System, vmpr: number): void {
  storeVariables(sys);
  sys.sv[CUSCRNP] = vmpr;
  sys.sv.set(stored(sys, vmpr, SAVED_VARIABLES, PRPOSN - BGFLG), BGFLG);
}

export function openScreen(sys: System, screen: number, mode: Mode): void {
  const { sv, ram } = sys;
  if (sv[listEntry(screen)] !== CLOSED) fail(Code.ScreenAlreadyOpen);
  let page = 30;
  while (page > 0 && ram[ALLOCT + page] | ram[ALLOCT + page + 1]) page -= 2;
  if (page === 0) fail(Code.OutOfMemory);
  ram.fill(PageUse.Screen, ALLOCT + page, ALLOCT + page + 2);
  sv[listEntry(screen)] = page | mode << 5;
  const [current, fat] = [sv[CUSCRNP], sv[THFATP]];
  const palette = ram.slice(PALTAB, PALTAB + PALTAB_BYTES);
  storeVariables(sys);
  sv[CUSCRNP] = page;
  // With fat pixels, the new screen's mode leaves xrg alone.
  sv[THFATP] = 1;
  setMode(sys, mode);
  sv[THFATP] = fat;
  store(sys, page, SAVED_PALETTE, ram.subarray(PALTAB, PALTAB + PALTAB_BYTES));
  ram.set(palette, PALTAB);
  switchTo(sys, current);
}

export function closeScreen(sys: System, screen: number): void {
  const { sv } = sys;
  const vmpr = sv[listEntry(screen)];
  if (vmpr === CLOSED) return;
  if (screen === 1) fail(Code.InvalidScreen);
  const page = vmpr & 0x1f;
  if (page === (sv[CUSCRNP] & 0x1f)) fail(Code.CurrentScreen);
  sv[listEntry(screen)] = CLOSED;
  sys.ram.fill(PageUse.Free, ALLOCT + page, ALLOCT + page + 2);
}

export function selectScreen(sys: System, screen: number): void {
  const { sv } = sys;
  const entry = openEntry(sys, screen);
  for (let other = SCLIST; other < SCLIST + 16; other++) {
    if (sv[other] !== CLOSED && ((sv[other] ^ sv[CUSCRNP]) & 0x1f) === 0) sv[other] = sv[CUSCRNP];
  }
  switchTo(sys, sv[entry]);
  if (sv[CURDISP] === 0) displayScreen(sys, 0);
}

/** Screen 0 is whichever is being drawn on. Each screen brings its own palette. */
export function displayScreen(sys: System, screen: number): void {
  const { sv, ram, board } = sys;
  const vmpr = sv[screen ? openEntry(sys, screen) : CUSCRNP];
  sv[CURDISP] = screen;
  if (((vmpr ^ board.video.vmpr) & 0x7f) === 0) return;
  store(sys, board.video.vmpr, SAVED_PALETTE, ram.subarray(PALTAB, PALTAB + PALTAB_BYTES));
  ram.set(stored(sys, vmpr, SAVED_PALETTE, PALTAB_BYTES), PALTAB);
  board.output(Port.VMPR, vmpr);
}
