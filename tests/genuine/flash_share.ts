/**
 * Plays programs blindly and counts those that the flash limiter dims. For each of them, the
 * analyser says whether the picture was over WCAG's thresholds, or was dimmed needlessly.
 *
 *     deno run -A tests/genuine/flash_share.ts FILE...
 */

import { basename } from "node:path";
import { InputError } from "../../emu/errors.ts";
import { viewOf } from "../../player/video/crop.ts";
import { FlashLimiter } from "../../player/video/flash_limiter.ts";
import { Screening } from "../support/flash_screening.ts";
import { playBlindly, startFile } from "./flash_plays.ts";

const MOST_NEEDLESS_SHARE = 0.02;
/** The analyser is slow, so it sees only from this long before each time of dimming. */
const LEAD_MS = 1500;

/** The times of the pictures that were dimmed, and how long they and the whole play lasted. */
async function dimmingIn(path: string) {
  const machine = await startFile(path);
  const limiter = new FlashLimiter(machine.spec.picture, viewOf(machine.spec));
  const dimming = { timesMs: [] as number[], dimmedMs: 0, playedMs: 0 };
  for (const timeMs of playBlindly(machine)) {
    if (limiter.isDimming) dimming.dimmedMs += timeMs - dimming.playedMs;
    dimming.playedMs = timeMs;
    limiter.update(machine.picture.pixels, timeMs);
    if (limiter.isDimming) dimming.timesMs.push(timeMs);
  }
  return dimming;
}

async function failsUnlimited(path: string, timesMs: number[]): Promise<boolean> {
  const machine = await startFile(path);
  const { spec } = machine;
  // The limiter counts the whole border, so the analyser judges both the usual view and the whole.
  const screenings = [viewOf(spec), viewOf(spec, "disc")]
    .map((view) => new Screening(spec, view, { enabled: false }));
  for (const timeMs of playBlindly(machine)) {
    if (!timesMs.some((each) => each >= timeMs && each < timeMs + LEAD_MS)) continue;
    for (const screening of screenings) screening.show(machine.picture.pixels, timeMs);
    if (screenings.some(({ analyser }) => !analyser.verdict.passes)) return true;
  }
  return false;
}

const total = { played: 0, flashing: 0, needless: 0, playedMs: 0, dimmedMs: 0 };
for (const path of Deno.args) {
  try {
    const { timesMs, dimmedMs, playedMs } = await dimmingIn(path);
    total.played++;
    total.playedMs += playedMs;
    total.dimmedMs += dimmedMs;
    if (timesMs.length === 0) continue;
    const verdict = await failsUnlimited(path, timesMs) ? "flashing" : "needless";
    total[verdict]++;
    const [from, seconds] = [timesMs[0], dimmedMs].map((ms) => (ms / 1000).toFixed(1));
    console.log(`${basename(path)}: ${verdict}, dimmed for ${seconds} s, first at ${from} s`);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    console.log(`${basename(path)}: not played, ${error.message}`);
  }
}
const { played, flashing, needless, playedMs, dimmedMs } = total;
console.log(
  `Of ${played} programs, ${flashing} flash and are dimmed, and ${needless} are dimmed needlessly`,
);
console.log(`Something is dim for ${(100 * dimmedMs / playedMs).toFixed(2)}% of the time`);
Deno.exit(needless < MOST_NEEDLESS_SHARE * played ? 0 : 1);
