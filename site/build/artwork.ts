/** The app's icon and the link-preview cards, drawn in whole pixels. */

import type { Rectangle } from "../../emu/machine.ts";
import { FONT } from "../../emu/sam/firmware/font.ts";
import { inkRuns, svgPath } from "../../components/glyphs.ts";
import { type IndexedImage, resample } from "./png.ts";
import { layOutText } from "../../emu/basic/texts.ts";
import { CHASSIS, PAPER } from "./theme.ts";

/** The icon is a cassette. The digits stand for the three accent colours. */
const ICON = [
  "..............",
  ".111111111111.",
  ".222222222222.",
  ".333333333333.",
  "..............",
  "..##########..",
  "..#..####..#..",
  "..#..####..#..",
  "..##########..",
  "..............",
];
const ICON_INKS = "#.123";

export const CARD = { width: 1200, height: 630 };

const TITLE_WIDTH = 192;

function iconCells(): { ink: number; cell: Rectangle }[] {
  return ICON.flatMap((row, y) =>
    [...row.matchAll(/([.123])\1*/g)].map(({ 0: run, index: x }) => ({
      ink: ICON_INKS.indexOf(run[0]),
      cell: { x, y, width: run.length, height: 1 },
    }))
  );
}

/**
 * `share` is the fraction of the icon's width that the cassette takes. The rest is a margin, which
 * a launcher's mask may cut away.
 */
export function iconImage(size: number, share: number, accents: number[]): IndexedImage {
  const image = blank(size, size, [CHASSIS, PAPER, ...accents]);
  const scale = Math.floor(size * share / ICON[0].length);
  const [left, top] = [(size - ICON[0].length * scale) >> 1, (size - ICON.length * scale) >> 1];
  for (const { ink, cell } of iconCells()) fill(image, cell, ink, left, top, scale);
  return image;
}

export function iconSvg(accents: number[]): string {
  const colours = [CHASSIS, PAPER, ...accents].map(cssColour);
  const paths = colours.slice(1).map((colour, index) => {
    const cells = iconCells().filter(({ ink }) => ink === index + 1).map(({ cell }) => cell);
    return `<path fill="${colour}" d="${svgPath(cells)}"/>`;
  });
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="-1 -3 16 16" shape-rendering="crispEdges">` +
    `<rect x="-1" y="-3" width="16" height="16" rx="2" fill="${colours[0]}"/>${
      paths.join("")
    }</svg>`;
}

export interface Card {
  title: string;
  subtitle: string;
  accent: number;
  poster: IndexedImage;
  /** The poster's width over its height on the real display. */
  aspect: number;
}

export function cardImage({ title, subtitle, accent, poster, aspect }: Card): IndexedImage {
  const [chassis, paper, stripe] = [0, 1, 2].map((index) => poster.palette.length + index);
  const card = blank(CARD.width, CARD.height, [...poster.palette, CHASSIS, PAPER, accent]);
  card.pixels.fill(chassis);
  fill(card, { x: 0, y: 0, width: 440, height: CARD.height }, paper);
  [36, 20, 10].forEach((height, band) =>
    fill(card, { x: 0, y: 420 + band * 48, width: 440, height }, stripe)
  );

  const width = Math.min(700, Math.round(570 * aspect));
  const height = Math.round(width / aspect);
  const { pixels } = resample(
    poster,
    { x: 0, y: 0, width: poster.width, height: poster.height },
    width,
    height,
  );
  const corner = ((CARD.height - height) >> 1) * CARD.width + 820 - (width >> 1);
  for (let y = 0; y < height; y++) {
    card.pixels.set(pixels.subarray(y * width, (y + 1) * width), corner + y * CARD.width);
  }

  titleRows(title, 10).slice(0, 5).forEach((row, index) =>
    drawText(card, row, chassis, 28, 60 + index * 66, 6)
  );
  drawText(card, subtitle.toUpperCase().slice(0, 21), chassis, 34, 566, 3);
  return card;
}

/** Draws a game's title as a poster, for a game that has no screen to show. */
export function titleImage(title: string, accent: number, aspect: number): IndexedImage {
  const [width, height] = [TITLE_WIDTH, Math.round(TITLE_WIDTH / aspect)];
  const image = blank(width, height, [CHASSIS, PAPER, accent]);
  [6, 3, 2].forEach((band, index) =>
    fill(image, { x: 0, y: height - 28 + index * 9, width, height: band }, 2)
  );
  const rows = titleRows(title, 14).slice(0, Math.floor((height - 32) / 20));
  const top = (height - 28 - rows.length * 20 >> 1) + 3;
  rows.forEach((row, index) =>
    drawText(image, row, 1, width - row.length * 12 >> 1, top + index * 20, 2)
  );
  return image;
}

function titleRows(title: string, columns: number): string[] {
  return layOutText(title.toUpperCase(), columns).flat().flatMap((paragraph) => paragraph.rows);
}

export function cssColour(rgb: number): string {
  return `#${rgb.toString(16).padStart(6, "0")}`;
}

function drawText(
  image: IndexedImage,
  text: string,
  ink: number,
  left: number,
  top: number,
  scale: number,
): void {
  // The font has no accented letters, so accents are stripped.
  [...text.normalize("NFD").replace(/[^ -~]/g, "")].forEach((character, column) => {
    const at = (character.charCodeAt(0) - 32) * 8;
    for (const run of inkRuns(FONT.subarray(at, at + 8))) {
      fill(image, run, ink, left + (column * 6 - 1) * scale, top, scale);
    }
  });
}

function blank(width: number, height: number, palette: number[]): IndexedImage {
  return { width, height, palette, pixels: new Uint8Array(width * height) };
}

function fill(
  image: IndexedImage,
  area: Rectangle,
  ink: number,
  left = 0,
  top = 0,
  scale = 1,
): void {
  for (let y = area.y * scale; y < (area.y + area.height) * scale; y++) {
    const start = (top + y) * image.width + left + area.x * scale;
    image.pixels.fill(ink, start, start + area.width * scale);
  }
}
