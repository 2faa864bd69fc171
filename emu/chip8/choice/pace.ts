/** Estimates how many instructions a frame a program was written for. */

import type { Stretch, Trial } from "./trial.ts";

/** Octo's menu of speeds, with two steps added. */
const SPEEDS = [20, 30, 60, 100, 200, 500, 1000, 2000, 5000, 10_000];
/**
 * A wait must repeat at least this often to count as the main loop's timing, and not as a pause.
 */
const LEAST_ROUNDS = 20;
/** The number of frames that one pass of an action game's main loop is assumed to take. */
const ROUND_FRAMES = 6;
const PLOTTING_SPEED = 1000;

function quantile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share)] ?? 0;
}

/** Whether the program ran its main loop without waiting for the timer. */
function isFreeRunning({ keyRounds, sprites }: Stretch): boolean {
  // The stretch may have ended between its last key test and that round's drawing.
  return keyRounds >= LEAST_ROUNDS && sprites >= keyRounds - 1;
}

function workIn(stretches: Stretch[]): number {
  return stretches.reduce((sum, { instructions }) => sum + instructions, 0);
}

function pacedStretches({ stretches }: Trial): Stretch[] {
  const paced = stretches.filter((each) =>
    each.timerFrames > 0 && each.sprites > 0 && !isFreeRunning(each)
  );
  return paced.length >= LEAST_ROUNDS ? paced : [];
}

/** A VIP runs about twenty instructions a frame, and waits for the next before each sprite. */
function vipFrames({ instructions, sprites }: Stretch): number {
  return instructions / 20 + sprites;
}

/**
 * Whether a VIP would be too slow for the program. A program that works while its timer runs shows
 * how long that work was meant to take.
 */
export function outrunsVip(trial: Trial): boolean {
  const paced = pacedStretches(trial);
  const late = paced.filter((stretch) =>
    2 * stretch.timed > stretch.instructions && vipFrames(stretch) > 3 * stretch.timerFrames
  );
  return 2 * late.length > paced.length && late.length > 2 * LEAST_ROUNDS;
}

/** Estimates the speed that the author of an Octo program chose. */
export function speedFor(trial: Trial): number {
  const wanted = speedNeeded(trial);
  return SPEEDS.find((speed) => speed >= wanted) ?? SPEEDS.at(-1)!;
}

function speedNeeded(trial: Trial): number {
  const paced = pacedStretches(trial);
  const free = trial.stretches.filter(isFreeRunning);
  if (workIn(free) > workIn(paced)) {
    // Nothing but the emulator's speed limits this program, so the estimate errs on the slow side.
    const perRound = free.map(({ instructions, keyRounds }) => instructions / keyRounds);
    return quantile(perRound, 0.5) / ROUND_FRAMES;
  }
  if (paced.length > 0) return pacedNeed(paced);
  return plotsPixels(trial) ? PLOTTING_SPEED : 0;
}

function pacedNeed(paced: Stretch[]): number {
  const median = (of: (stretch: Stretch) => number): number => quantile(paced.map(of), 0.5);
  const needOf = ({ instructions, timerFrames }: Stretch): number => instructions / timerFrames;
  // A wait of one frame may be only a cap on the frame rate, which the author's speed never
  // reached.
  if (median(({ timerFrames }) => timerFrames) <= 1) return 1.1 * median(needOf);
  // Work that is done before the timer is set adds to the wait.
  if (median(({ timed, instructions }) => timed / instructions) < 0.5) return 1.5 * median(needOf);
  return 2 * quantile(paced.map(needOf), 0.9);
}

/** A program that draws its pictures a pixel at a time was written for a high speed. */
function plotsPixels({ stretches, spriteRows }: Trial): boolean {
  const sprites = stretches.reduce((sum, { sprites }) => sum + sprites, 0);
  return sprites > 1000 && spriteRows < 1.1 * sprites;
}
