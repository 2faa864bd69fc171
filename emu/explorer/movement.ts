/**
 * Detects which way a key moves something on the screen. This is weak evidence, so it often gives
 * no answer.
 */

import { PICTURE_ONLY, type Steps } from "../headless.ts";
import { type Direction, isKeypad } from "../keys.ts";
import type { MachineSpec } from "../machine.ts";
import { type Control, isSpecific, keyOf } from "./control.ts";
import { asScreen, LARGEST_SPRITE_SHARE } from "./difference.ts";
import type { Scene } from "./scene.ts";
import type { Walker } from "./walker.ts";

const BACKGROUND_SAMPLE_STEP = 61;
/**
 * A change that spreads over more than this fraction of both the width and the height is scenery.
 */
const WIDEST_SPREAD = 0.35;
const LEAST_TRAVEL = 0.2;
/**
 * The frames to wait after a press, since a program that reads characters may not act until the key
 * is released.
 */
const REST_FRAMES = 10;

const FLICKER_FRAMES = 4;

/**
 * Whether a control is worth testing for movement. Only characters and function keys are tested.
 * Any other named key is either an arrow, whose direction is known, or is never a direction.
 */
export function mayShowMovement(control: Control, spec: MachineSpec): boolean {
  // The limit on size is waived for CHIP-8, whose screen is so small that one sprite is a large
  // share of it.
  return isSpecific(control) && (isKeypad(spec) || control.share <= LARGEST_SPRITE_SHARE) &&
    keyOf(control).length <= 2 && keyOf(control) !== "UP";
}

/** Finds the direction in which each key moves something in a scene, where that is clear. */
export function* movementsIn(
  walker: Walker,
  { moment, holdFrames, seesChords }: Scene,
  keys: string[],
): Steps<Map<string, Direction>> {
  const { machine } = walker;
  const restFrames = seesChords ? 2 : REST_FRAMES + holdFrames;
  function* picturesAfter(key: string): Steps<Uint8Array[]> {
    const pictures: Uint8Array[] = [];
    walker.goTo(moment);
    for (const frames of [holdFrames, 2 * holdFrames]) {
      machine.setKey(key, true);
      yield* walker.run(frames);
      machine.setKey(key, false);
      yield* walker.run(restFrames);
      pictures.push(yield* steadyPicture(walker));
    }
    return pictures;
  }
  const movements = new Map<string, Direction>();
  const untouched = yield* picturesAfter("");
  for (const key of keys) {
    const [first, second] = (yield* picturesAfter(key))
      .map((after, at) => changeBetween(untouched[at], after, machine.spec.picture));
    if (!first || !second) continue;
    // The change's centre lies between the thing's old and new places, so a second press moves the
    // centre further the same way. That holds whatever the colours are.
    const way = wayOf(second.centre.x - first.centre.x, second.centre.y - first.centre.y);
    const axes = [first, second].map(({ isSideways }) => isSideways);
    if (way && axes.includes(isSideways(way))) movements.set(key, way);
  }
  return movements;
}

/**
 * Takes a picture. CHIP-8 erases a sprite before redrawing it, so on CHIP-8 several frames are
 * combined.
 */
function* steadyPicture(walker: Walker): Steps<Uint8Array> {
  const { picture: { pixels }, spec } = walker.machine;
  yield* walker.run(2, PICTURE_ONLY);
  const picture = pixels.slice();
  for (let left = isKeypad(spec) ? FLICKER_FRAMES : 0; left > 0; left--) {
    yield* walker.run(1, PICTURE_ONLY);
    for (let at = 0; at < picture.length; at++) picture[at] |= pixels[at];
  }
  return picture;
}

interface Change {
  /** The centre of the changed pixels, in units of a pixel's height. */
  centre: { x: number; y: number };
  /**
   * Whether the thing moved horizontally. Absent unless the change looks like one thing in two
   * places.
   */
  isSideways?: boolean;
}

function isSideways(way: Direction): boolean {
  return way === "left" || way === "right";
}

function wayOf(x: number, y: number): Direction | undefined {
  if (Math.abs(x) > 2 * Math.abs(y) + LEAST_TRAVEL) return x < 0 ? "left" : "right";
  if (Math.abs(y) > 2 * Math.abs(x) + LEAST_TRAVEL) return y < 0 ? "up" : "down";
}

/** Returns undefined if nothing changed, or if the change is too large to be one moving thing. */
function changeBetween(
  before: Uint8Array,
  after: Uint8Array,
  { width, pixelAspect, paper }: MachineSpec["picture"],
): Change | undefined {
  const changed: number[] = [];
  const [wordsBefore, wordsAfter] = [before, after].map(asScreen);
  for (let word = 0; word < wordsAfter.length; word++) {
    if (wordsAfter[word] === wordsBefore[word]) continue;
    for (let at = 4 * word; at < 4 * word + 4; at++) if (after[at] !== before[at]) changed.push(at);
    if (changed.length > LARGEST_SPRITE_SHARE * after.length) return;
  }
  const xOf = (at: number): number => at % width * pixelAspect;
  const yOf = (at: number): number => Math.floor(at / width);
  const across = spreadOf(changed.map(xOf)) / (paper.width * pixelAspect);
  const down = spreadOf(changed.map(yOf)) / paper.height;
  if (changed.length === 0 || Math.min(across, down) > WIDEST_SPREAD) return;
  const centreOf = (places: number[]): Change["centre"] => (
    { x: meanOf(places.map(xOf)), y: meanOf(places.map(yOf)) }
  );
  const centre = centreOf(changed);
  const background = commonestOf(new Set(changed.map((at) => before[at])), before);
  const newlyCovered = changed.filter((at) => before[at] === background);
  const uncovered = changed.filter((at) => after[at] === background);
  // Something that only appears, such as a shot, has not moved from anywhere.
  if (newlyCovered.length >= 2 * uncovered.length || uncovered.length >= 2 * newlyCovered.length) {
    return { centre };
  }
  const [to, from] = [newlyCovered, uncovered].map(centreOf);
  const way = wayOf(to.x - from.x, to.y - from.y);
  return { centre, isSideways: way && isSideways(way) };
}

function commonestOf(colours: Set<number>, pixels: Uint8Array): number | undefined {
  const counts = new Uint32Array(256);
  for (let at = 0; at < pixels.length; at += BACKGROUND_SAMPLE_STEP) counts[pixels[at]]++;
  return [...colours].sort((a, b) => counts[b] - counts[a])[0];
}

function spreadOf(values: number[]): number {
  return values.reduce((a, b) => Math.max(a, b), 0) -
    values.reduce((a, b) => Math.min(a, b), Infinity);
}

function meanOf(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}
