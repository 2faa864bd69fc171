/** A band-limited step: a change of level with no frequencies above half the sample rate. */

import { sinPi } from "./basic/elementary.ts";

/** How many samples a change is spread over. */
export const STEP_SAMPLES = 24;
/** The shape is tabulated at this many places between one sample and the next. */
export const STEP_PLACES = 64;
/** The filter's cutoff as a fraction of the sample rate. It must have faded out by 0.5. */
const CUTOFF = 0.385;

/** A low-pass filter's impulse, `time` samples from its middle: a sinc in a Blackman window. */
function impulse(time: number): number {
  const halfTurns = 2 * time / (STEP_SAMPLES - 1);
  if (Math.abs(halfTurns) >= 1) return 0;
  const window = 0.42 + 0.5 * sinPi(halfTurns + 0.5) + 0.08 * sinPi(2 * halfTurns + 0.5);
  return window * sinPi(2 * CUTOFF * time) / time;
}

/**
 * Tabulates the fraction of a step that falls in each sample. There is a row for each of the
 * `STEP_PLACES`, and one more for interpolation.
 */
export function softStepShares(): Float64Array {
  const length = (STEP_SAMPLES - 1) * STEP_PLACES;
  const rise = [0];
  for (let at = 0; at < length; at++) {
    rise.push(rise[at] + impulse((at + 0.5 - length / 2) / STEP_PLACES));
  }
  const risenBy = (at: number): number => rise[Math.max(0, Math.min(at, length))] / rise[length];
  return new Float64Array((STEP_PLACES + 1) * STEP_SAMPLES).map((_, index) => {
    const from = index % STEP_SAMPLES * STEP_PLACES - Math.floor(index / STEP_SAMPLES);
    return risenBy(from + STEP_PLACES) - risenBy(from);
  });
}
