/** Scores a screen by how good a poster it would make. */

import type { Rectangle } from "../../emu/machine.ts";
import type { IndexedImage } from "../build/png.ts";

/**
 * The picture is divided into this many tiles across and down. Its score rises with the number of
 * tiles that have detail.
 */
const TILES = 16;
const MOST_COLOURS = 6;
/** The score of a screen that is all text is multiplied by this. */
const TEXT_FACTOR = 0.25;
/**
 * A screen counts as noise if more than this fraction of its pixels differ from their left
 * neighbours.
 */
const NOISY_SHARE = 0.36;
/**
 * Screens up to this wide, such as CHIP-8's, are not tested for noise, since a maze would count as
 * noise.
 */
const COARSE_WIDTH = 128;
const GAME_OVER = /game ?over|play again|another (game|go)|try again|hi(gh)?.scores|hall of fame/i;
const GAME_OVER_FACTOR = 0.4;

/** Matches the firmware's start-up text, which stays on the screen until a program clears it. */
const BANNER = /built-in firmware|K Microcomputer|MILES GORDON|^Ready *$|Press PLAY/m;

/**
 * Returns the score, which is 0 for a blank screen or the firmware's banner. Only the area `paper`
 * is judged. `text` is the screen's rows.
 */
export function posterScoreOf(image: IndexedImage, paper: Rectangle, text: string[]): number {
  if (BANNER.test(text.join("\n"))) return 0;
  const { width, height } = paper;
  const { pixels } = image;
  // Pixels are compared by colour and not by pen, since several of a machine's pens can give the
  // same colour.
  const inks = Uint8Array.from(image.palette, (rgb) => image.palette.indexOf(rgb));
  const edges = new Uint8Array(TILES * TILES);
  const isUsed = new Uint8Array(inks.length);
  const columnEdges = new Uint32Array(width);
  for (let y = 1; y < height; y++) {
    const tileRow = Math.floor(y * TILES / height) * TILES;
    for (let x = 1, at = (paper.y + y) * image.width + paper.x + 1; x < width; x++, at++) {
      const ink = inks[pixels[at]];
      const isEdge = ink !== inks[pixels[at - 1]];
      if (!isEdge && ink === inks[pixels[at - image.width]]) continue;
      if (isEdge) columnEdges[x]++;
      edges[tileRow + Math.floor(x * TILES / width)] = isUsed[ink] = 1;
    }
  }
  const coverage = edges.filter(Boolean).length / edges.length;
  const colours = Math.min(isUsed.filter(Boolean).length, MOST_COLOURS);

  // Only columns that have an edge somewhere are counted, since one machine pixel may span several
  // columns of the picture.
  const columns = columnEdges.filter(Boolean);
  const busyness = columns.reduce((sum, count) => sum + count, 0) / (columns.length * height || 1);
  if (width > COARSE_WIDTH && coverage > 0.8 && busyness > NOISY_SHARE) return 0;

  const words = text.join(" ").match(/[A-Za-z][a-z]{2,}|[A-Z]{3,}/g)?.join("") ?? "";
  const cells = text.join("").length;
  const writing = cells > 0 ? Math.min(1, 2 * words.length / cells / (coverage || 1)) : 0;
  return Math.sqrt(coverage) * (2 + colours) * (1 - (1 - TEXT_FACTOR) * writing) *
    (GAME_OVER.test(text.join(" ")) ? GAME_OVER_FACTOR : 1);
}
