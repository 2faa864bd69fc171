/**
 * How long the genuine firmware takes over each piece of work, in microseconds. The figures are
 * fitted to timings of the 6128's ROMs. Arrays are by screen mode.
 */

export const INTERRUPT = 110;
export const SCAN_KEYS = 750;
export const ENTRY = 75;
export const EVENT = 150;

export const CLEAR_SCREEN = 105000;
export const RESET_WINDOWS = 20100;
export const FLOOD = { line: 68, byte: 6.57 };
export const ROLL = { line: 130, byte: 6.45 };

export const WRITE_CHARACTER = [4810, 3310, 1640];
export const WRITE_TRANSPARENT = [4370, 3110, 1540];
export const CONTROL_BYTE = 306;
export const CONTROL_CODE = 100;
export const READ_CHARACTER = [2190, 2340, 863];
export const COMPARE_GLYPH = 98;

export const PLOT = 338;
export const LINE = {
  run: 577,
  across: [44, 34, 28],
  up: 69,
  dash: 44,
  hiddenRun: 208,
};
export const FILL = { pixel: 92, span: 1260 };
export const GRAPHICS_CHARACTER = { inside: 5080, clipped: 9580, clippedPixel: 230 };

export const START_SOUND = 1310;
export const ENVELOPE_STEP = 530;

export const OPEN_FILE = 100000;
export const START_DISC_MOTOR = 1000000;
export const FILE_BYTE = 50;
export const FILE_CHARACTER = 300;
