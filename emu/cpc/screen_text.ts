import { ascii } from "../bytes.ts";
import { HORIZONTAL_DISPLAYED, VERTICAL_DISPLAYED } from "../chips/mc6845.ts";
import type { Board } from "./board.ts";
import { penOf, pixelsPerByte, screenAddress } from "./pixels.ts";

const SPACE = 32;

/**
 * Reads each cell as whichever character has its shape, in any ink on any paper. Codes above
 * 126 come as themselves. A cell of one colour, or one that matches nothing, is a space.
 */
export function readScreenText(board: Board, glyph: (code: number) => Uint8Array): string[] {
  const { crtc, gateArray } = board.video;
  const mode = gateArray.modeAndRoms & 3;
  const pixels = pixelsPerByte(mode);
  const rowBytes = 2 * crtc.registers[HORIZONTAL_DISPLAYED];
  const codes = new Map<string, number>();
  // Of two characters with one shape, the lower code wins.
  for (let code = 255; code > SPACE; code--) codes.set(ascii(glyph(code)), code);

  const pens = new Uint8Array(64);
  const readCell = (offset: number): number => {
    let used = 0;
    for (let at = 0; at < 64; at++) {
      const byte = offset + ((at & 7) / pixels | 0);
      const address = screenAddress(crtc.startAddress + (byte >> 1), at >> 3) | byte & 1;
      used |= 1 << (pens[at] = penOf(board.ram[address], at % pixels, mode));
    }
    let best: number | undefined;
    // The highest pen comes first, since paper is usually the lowest.
    for (let pen = 15; pen >= 0 && used & used - 1; pen--) {
      if (!(used >> pen & 1)) continue;
      const code = codes.get(shapeOf(pens, pen));
      if (code && code < 127) return code;
      best ??= code;
    }
    return best ?? SPACE;
  };

  return Array.from({ length: Math.min(crtc.registers[VERTICAL_DISPLAYED], 39) }, (_, row) => {
    const cells = new Uint8Array(rowBytes * pixels >> 3);
    return ascii(cells.map((_, column) => readCell(row * rowBytes + column * 8 / pixels)));
  });
}

function shapeOf(pens: Uint8Array, pen: number): string {
  const rows = new Uint8Array(8);
  pens.forEach((found, at) => rows[at >> 3] |= +(found === pen) << (~at & 7));
  return ascii(rows);
}
