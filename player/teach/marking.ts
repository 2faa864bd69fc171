/** Turns a tap on the picture into a rectangle by which the screen can be recognised. */

import type { Rectangle } from "../../emu/machine.ts";
import {
  type PictureCondition,
  pictureCondition,
  type Screen,
  showsPicture,
} from "../../emu/values/picture.ts";
import type { Moment } from "./moment.ts";
import type { Past } from "./past.ts";

/**
 * The size of the strip of picture that a tap selects: about a word wide, and thin enough to lie
 * within one row of letters.
 */
const STRIP = { widthShare: 1 / 4, leastWidth: 16, heightShare: 1 / 40, leastHeight: 4 };
/** How far above or below its target a finger may land, as a fraction of the screen's height. */
const REACH_SHARE = 1 / 20;
/** A strip counts as steady if it has not changed in this many frames. */
const STEADY_FRAMES = 15;

/**
 * Picks a strip of the picture near a point. It prefers a steady strip with few colours and many
 * edges, since that is likely to be writing and not scenery. Resolves to undefined if every nearby
 * strip is blank.
 */
export async function stripNear(
  past: Past,
  moment: Moment,
  { x, y }: Pick<Rectangle, "x" | "y">,
): Promise<PictureCondition | undefined> {
  const { paper, height: pictureHeight } = moment.spec.picture;
  const width = Math.max(paper.width * STRIP.widthShare, STRIP.leastWidth);
  const height = Math.max(Math.round(paper.height * STRIP.heightShare), STRIP.leastHeight);
  const reach = Math.ceil(paper.height * REACH_SHARE);
  const strips = Array.from(
    { length: 2 * reach + 1 },
    (_, index) => y - (height >> 1) - reach + index,
  )
    .filter((top) => top >= 0 && top + height <= pictureHeight)
    .map((top) => pictureCondition(moment, { x: x - width / 2, y: top, width, height }));
  const span = { from: moment.frame - STEADY_FRAMES, to: moment.frame, every: STEADY_FRAMES / 3 };
  const looks = await past.visit(
    span,
    ({ machine }) => strips.map((strip) => showsPicture(machine, strip)),
  );
  const ranked = strips.map((strip, index) => {
    const { colours, edges } = detailOf(moment, strip);
    const distance = Math.abs(strip.y + height / 2 - y) / reach;
    const worth = edges / colours ** 2 / (1 + distance);
    return { strip, worth, isSteady: looks.every((shown) => shown[index]) };
  }).filter(({ worth }) => worth > 0);
  return ranked.sort((a, b) => Number(b.isSteady) - Number(a.isSteady) || b.worth - a.worth)
    .at(0)
    ?.strip;
}

/** Counts a rectangle's colours, and the changes of colour along its rows. */
export function detailOf(
  { picture: { pixels }, spec }: Screen,
  { x, y, width, height }: Rectangle,
): { colours: number; edges: number } {
  const colours = new Set<number>();
  let edges = 0;
  for (let row = y; row < y + height; row++) {
    const start = row * spec.picture.width + x;
    for (let at = start; at < start + width; at++) {
      colours.add(pixels[at]);
      if (at > start && pixels[at] !== pixels[at - 1]) edges++;
    }
  }
  return { colours: colours.size, edges };
}
