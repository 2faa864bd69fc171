/** PEN, PAPER and their kin, and the border. */

import { Port } from "../hardware.ts";
import { Mode } from "../screen_layout.ts";
import { Code, fail } from "./reports.ts";
import { Blitz, recordGraphics } from "./recording.ts";
import type { System } from "./system.ts";
import {
  ATTRP,
  ATTRT,
  BORDCOL,
  BORDCR,
  DEVICE,
  GOVERT,
  INVERT,
  M23INKT,
  M23LSC,
  M23PAPT,
  MASKT,
  OVERT,
  PFLAGT,
  THFATP,
  THFATT,
} from "./system_variables.ts";

/** The control codes that set colours, in the order of their keywords. */
export const enum Colour {
  Pen = 16,
  Paper,
  Flash,
  Bright,
  Inverse,
  Over,
}

const TRANSPARENT = 16;
const CONTRASTING = 17;
const CONTRASTING_PEN = 0x10;
const CONTRASTING_PAPER = 0x40;
const BRIGHT_BIT = 0x40;

/** MODE 3 stores a pen's two bits the other way round. */
export function swapMode3Bits(pen: number): number {
  return (pen & 1) << 1 | pen >> 1 & 1;
}

/** A byte of screen memory filled with one colour. */
export function solidByte(mode: Mode, colour: number): number {
  return mode === Mode.Three ? swapMode3Bits(colour) * 0x55 : colour * 0x11;
}

function setBits(sv: Uint8Array, variable: number, mask: number, bits: number): void {
  sv[variable] = sv[variable] & ~mask | bits & mask;
}

/** Changes a temporary colour. */
export function setColour(sys: System, colour: Colour, value: number): void {
  const { sv } = sys;
  if (colour <= Colour.Paper) return setPenOrPaper(sys, colour === Colour.Pen, value);
  const transparent = colour <= Colour.Bright && (value === 8 || value === TRANSPARENT);
  if (value > (colour === Colour.Over ? 3 : 1) && !transparent) fail(Code.InvalidColour);
  if (colour === Colour.Inverse) {
    sv[INVERT] = -value;
    setBits(sv, PFLAGT, 4, -value);
  } else if (colour === Colour.Over) {
    recordGraphics(sys, Blitz.Over, value);
    sv[GOVERT] = value;
    if (value > 1) return;
    sv[OVERT] = value;
    setBits(sv, PFLAGT, 1, value);
  } else {
    const bit = colour === Colour.Bright ? BRIGHT_BIT : 0x80;
    setBits(sv, ATTRT, bit, -(value & 1));
    setBits(sv, MASKT, bit, -transparent);
    if (bit !== BRIGHT_BIT || transparent || sys.mode === Mode.Three) return;
    setBits(sv, M23PAPT, 0x88, -value);
    setBits(sv, M23INKT, 0x88, -value);
  }
}

function setPenOrPaper(sys: System, isPen: boolean, value: number): void {
  const { sv } = sys;
  const field = isPen ? 0x07 : 0x38;
  if (value > CONTRASTING) fail(Code.InvalidColour);
  if (value < TRANSPARENT) {
    const solid = solidByte(sys.mode, value);
    sv[isPen ? M23INKT : M23PAPT] = solid;
    if (value >= 8) sv[ATTRT] |= BRIGHT_BIT;
    setBits(sv, ATTRT, field, (value & 7) * 9);
    if (isPen) recordGraphics(sys, Blitz.Pen, solid);
  } else if (value === CONTRASTING) {
    sv[ATTRT] = contrast(sv[ATTRT], field);
  }
  setBits(sv, MASKT, field, -(value >= TRANSPARENT));
  setBits(sv, PFLAGT, isPen ? CONTRASTING_PEN : CONTRASTING_PAPER, -(value === CONTRASTING));
}

/** Makes one colour of an attribute black or white, whichever shows against the other. */
function contrast(attribute: number, field: number): number {
  return attribute & ~field & 0x24 ? attribute & ~field : attribute | field;
}

/** Gives a MODE 1 or 2 attribute the temporary colours. */
export function paintAttribute({ ram, sv }: System, at: number): void {
  let attribute = ram[at] & sv[MASKT] | sv[ATTRT] & ~sv[MASKT];
  if (sv[PFLAGT] & CONTRASTING_PEN) attribute = contrast(attribute, 0x07);
  if (sv[PFLAGT] & CONTRASTING_PAPER) attribute = contrast(attribute, 0x38);
  ram[at] = attribute;
}

/** Starts the temporary colours from the permanent ones, or from the lower screen's own. */
export function resetColours(sys: System): void {
  const { sv } = sys;
  for (let i = 0; i < THFATT - THFATP; i++) sv[THFATT + i] = sv[THFATP + i];
  if (sys.mode !== Mode.Three) sv[THFATT] = 1;
  if (sv[DEVICE] === 0) return;
  sv[OVERT] = sv[INVERT] = sv[MASKT] = 0;
  sv[ATTRT] = sv[BORDCR];
  sv.copyWithin(M23PAPT, M23LSC, M23LSC + 2);
}

export function makeColoursPermanent({ sv }: System): void {
  sv.copyWithin(ATTRP, ATTRT, GOVERT + 1);
}

export function resetUpperColours(sys: System): void {
  sys.sv[DEVICE] = 0;
  resetColours(sys);
}

/** Drawing changes only the pen of an attribute, unless told otherwise. */
export function resetDrawingColours(sys: System): void {
  resetUpperColours(sys);
  sys.sv[MASKT] |= 0xf8;
  sys.sv[PFLAGT] &= ~CONTRASTING_PAPER;
}

/** The lower screen takes the border's colour as its paper. */
export function setBorder(sys: System, colour: number): void {
  const { sv, mode } = sys;
  setBits(sv, BORDCOL, 0x3f, (colour & 8) << 2 | 8 | colour);
  sys.board.output(Port.BORDER, sv[BORDCOL]);
  sv[BORDCR] = contrast(colour << 3, 0x07);
  sv[M23LSC] = solidByte(mode, colour);
  const light = mode === Mode.Three ? sv[M23LSC] === 0xff : colour & 4;
  sv[M23LSC + 1] = light ? 0 : 0xff;
}
