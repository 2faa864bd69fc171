/// <reference path="./libraries.d.ts" />

import { Buffer } from "node:buffer";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import opentype from "opentype.js";
import subsetFont from "subset-font";
import type { Machine } from "../emu/machine.ts";
import { inkRuns } from "./glyphs.ts";
import { dataUrl } from "./output.ts";

const DISPLAY_FONT = "@fontsource/barlow-condensed/files/barlow-condensed-latin-800-italic.woff2";
const DISPLAY_CHARACTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZÉ0123456789 .,:!?&'’-";

/** A text cell is 8 pixels by 9 lines, and a line is this many font units. */
const LINE_UNITS = 128;
const CELL_LINES = 9;
const BASELINE_ROW = 7;

/** The capitals that headings use, small enough to go in the page, where they cause no shift. */
export async function displayFontFace(): Promise<string> {
  const font = readFileSync(createRequire(import.meta.url).resolve(DISPLAY_FONT));
  const options = { targetFormat: "woff2", noLayoutClosure: true, noHinting: true } as const;
  const source = dataUrl("font/woff2", await subsetFont(font, DISPLAY_CHARACTERS, options));
  return `@font-face{font-family:Inlay Display;font-weight:800;font-style:italic;src:url(${source})}`;
}

/** A web font of the characters as the machine now defines them, at the shape of its pixels. */
export function machineFont(machine: Machine, text: string): Promise<Uint8Array> {
  const pixelUnits = Math.round(LINE_UNITS * machine.spec.picture.pixelAspect);
  const advanceWidth = 8 * pixelUnits;
  const characters = [...new Set(text.replace(/[^ -~]/g, ""))].sort();
  const glyphs = characters.map((character) => {
    const unicode = character.charCodeAt(0);
    const path = new opentype.Path();
    for (const { x, y, width, height } of inkRuns(machine.glyph(unicode))) {
      const [left, right] = [x * pixelUnits, (x + width) * pixelUnits];
      const [top, bottom] = [
        (BASELINE_ROW - y) * LINE_UNITS,
        (BASELINE_ROW - y - height) * LINE_UNITS,
      ];
      path.moveTo(left, top);
      path.lineTo(left, bottom);
      path.lineTo(right, bottom);
      path.lineTo(right, top);
      path.close();
    }
    return new opentype.Glyph({ name: `c${unicode}`, unicode, advanceWidth, path });
  });
  const font = new opentype.Font({
    familyName: "Inlay Machine",
    styleName: "Regular",
    unitsPerEm: CELL_LINES * LINE_UNITS,
    ascender: BASELINE_ROW * LINE_UNITS,
    descender: (BASELINE_ROW - CELL_LINES) * LINE_UNITS,
    createdTimestamp: 1,
    glyphs: [
      new opentype.Glyph({ name: ".notdef", advanceWidth, path: new opentype.Path() }),
      ...glyphs,
    ],
  });
  return subsetFont(Buffer.from(font.toArrayBuffer()), characters.join(""), {
    targetFormat: "woff2",
  });
}
