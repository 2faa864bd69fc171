/// <reference path="../libraries.d.ts" />

import { Buffer } from "node:buffer";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import opentype from "opentype.js";
import subsetFont from "subset-font";
import { inkRuns } from "../../components/glyphs.ts";
import type { Memo } from "./memo.ts";
import { dataUrl } from "./output.ts";

export const DISPLAY_FONT = createRequire(import.meta.url).resolve(
  "@fontsource/barlow-condensed/files/barlow-condensed-latin-800-italic.woff2",
);
const DISPLAY_CHARACTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ ";

/** A text cell is 8 pixels by 9 lines, and a line is this many font units. */
const LINE_UNITS = 128;
const CELL_LINES = 9;
const BASELINE_ROW = 7;

/** Byte offsets within a record of OpenType's table directory, and within its `head` table. */
const TABLE_RECORD_OFFSET = 8;
const HEAD_MODIFIED = 28;

/**
 * Returns the characters in a page's headings other than A to Z, such as digits, accents and
 * punctuation.
 */
export function rareCapitalsIn(html: string): string {
  const headings = html.match(/<h[12]\b.*?<\/h[12]>|<a class="wordmark".*?<\/a>/gs) ?? [];
  const text = headings.join("").replace(/<[^>]*>/g, "").replaceAll("&quot;", '"')
    .replaceAll("&lt;", "<").replaceAll("&amp;", "&");
  return [...new Set(text.toUpperCase())].filter((each) => !DISPLAY_CHARACTERS.includes(each))
    .sort().join("");
}

/**
 * Returns the heading font as a data URL, cut down to the characters in use. Inlining it prevents a
 * layout shift.
 */
export async function inlineDisplayFont(rareCapitals: string, memo: Memo): Promise<string> {
  const font = readFileSync(DISPLAY_FONT);
  const options = { targetFormat: "woff2", noLayoutClosure: true, noHinting: true } as const;
  return dataUrl(
    "font/woff2",
    await memo.remember(
      ["display font", rareCapitals],
      () => subsetFont(font, DISPLAY_CHARACTERS + rareCapitals, options),
    ),
  );
}

export function displayFontFace(url: string): string {
  return `@font-face{font-family:Inlay Display;font-weight:800;font-style:italic;src:url(${url})}`;
}

/**
 * Makes a web font from the machine's present character shapes, with pixels of the machine's aspect
 * ratio.
 */
export function machineFont(
  glyphOf: (code: number) => Uint8Array,
  pixelAspect: number,
  text: string,
): Promise<Uint8Array> {
  const pixelUnits = Math.round(LINE_UNITS * pixelAspect);
  const advanceWidth = 8 * pixelUnits;
  const characters = [...new Set(text.replace(/[^ -~]/g, ""))].sort();
  const glyphs = characters.map((character) => {
    const unicode = character.charCodeAt(0);
    const path = new opentype.Path();
    for (const { x, y, width, height } of inkRuns(glyphOf(unicode))) {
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
  const bytes = withoutDate(Buffer.from(font.toArrayBuffer()));
  return subsetFont(bytes, characters.join(""), { targetFormat: "woff2" });
}

/**
 * Clears the time that opentype.js stamps on a font, which would make every build differ from the
 * last.
 */
function withoutDate(font: Buffer): Buffer {
  const head = font.readUInt32BE(font.indexOf("head") + TABLE_RECORD_OFFSET);
  font.writeBigUInt64BE(0n, head + HEAD_MODIFIED);
  return font;
}
