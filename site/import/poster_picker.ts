/** Watches the explorer play a game, and picks the screen that would make the best poster. */

import type { Observer, Walker } from "../../emu/explorer/walker.ts";
import { hasEnded } from "../../emu/explorer/next_scene.ts";
import type { Hold } from "../../emu/headless.ts";
import type { Media } from "../../emu/machine.ts";
import { viewOf } from "../../player/video/crop.ts";
import { paperIn, screenOf } from "../build/pictures.ts";
import type { IndexedImage } from "../build/png.ts";
import { posterScoreOf } from "./poster_score.ts";

/** A screen, with the `frames` to run and the keys to hold that reproduce it. */
export interface Poster {
  frames: number;
  holds: readonly Hold[];
  image: IndexedImage;
}

interface Candidate extends Poster {
  score: number;
  /** The fraction of the picture that has changed since the previous candidate. */
  change: number;
  /** Whether the program has read a key yet. Until it has, the screen may be a loading screen. */
  isListening: boolean;
}

/**
 * Limits on the poster's scene. It should be short, since every build plays it and an author may
 * want to edit it.
 */
const MOST_HOLDS = 10;
const MOST_FRAMES = 6000;
/**
 * At most this many screens are scored, since scoring a screen takes longer than emulating the
 * frames that lead to it.
 */
const MOST_JUDGED = 150;
/** A screen that scores less than this has only a few dots or a word. */
const MIN_SCORE = 0.65;
/**
 * A later screen must score this many times as much as the best so far to replace it. That favours
 * the first good screen, which is usually the title.
 */
const WINNING_MARGIN = 1.25;
/**
 * A screen that differs by more than `change` from both its neighbours is half drawn or fading, and
 * its score is multiplied by `score`.
 */
const TRANSIENT = { change: 0.05, score: 0.5 };
const LOADING_SCREEN_FACTOR = 0.75;
const CHANGE_SAMPLE_STEP = 7;

export class PosterPicker implements Observer {
  /**
   * The latest candidate. It is ranked only when the next candidate shows whether the screen
   * lasted.
   */
  #last: Candidate | undefined;
  #best: { candidate: Candidate; score: number } | undefined;
  #wasLastBest = false;
  #judged = 0;

  constructor(readonly media: Media) {}

  /** Returns undefined if no screen would do. */
  finish(): Poster | undefined {
    this.jump();
    const { frames, holds, image } = this.#best?.candidate ?? {};
    return image && { frames: frames!, holds: holds!, image };
  }

  jump(): void {
    this.#weighLast(0);
    this.#last = undefined;
    this.#wasLastBest = false;
  }

  look({ machine, frames, holds, reads }: Walker): void {
    const isWanted = holds.length <= MOST_HOLDS && frames <= MOST_FRAMES;
    if (!isWanted || this.#judged >= MOST_JUDGED || hasEnded(machine)) return this.jump();
    const { media } = this;
    const last = this.#last;
    const image = screenOf({ media }, machine);
    const change = last ? changeBetween(last.image, image) : 1;
    this.#weighLast(change);
    const paper = paperIn(viewOf(machine.spec, media.kind), machine.spec.picture.paper);
    if (change > 0) this.#judged++;
    const score = change > 0 ? posterScoreOf(image, paper, machine.screenText()) : last!.score;
    const isListening = holds.length > 0 || reads.lastFrame >= 0 || last?.isListening === true;
    this.#last = { frames, holds, image, change, score, isListening };
  }

  #weighLast(nextChange: number): void {
    const [candidate, best] = [this.#last, this.#best];
    // While one screen is being drawn, each sample is only slightly better than the last. So a
    // sample of the same screen wins without `WINNING_MARGIN`.
    const isSameScreen = this.#wasLastBest && best?.candidate.holds === candidate?.holds;
    this.#wasLastBest = false;
    if (!candidate || candidate.score < MIN_SCORE) return;
    const isTransient = Math.min(candidate.change, nextChange) > TRANSIENT.change;
    const score = candidate.score * (isTransient ? TRANSIENT.score : 1) *
      (candidate.isListening ? 1 : LOADING_SCREEN_FACTOR);
    if (best && score <= best.score * (isSameScreen ? 1 : WINNING_MARGIN)) return;
    this.#best = { candidate, score };
    this.#wasLastBest = true;
  }
}

/** The share of the pixels that differ, from a sample of them. */
function changeBetween({ pixels: before }: IndexedImage, { pixels: after }: IndexedImage): number {
  let count = 0;
  for (let at = 0; at < after.length; at += CHANGE_SAMPLE_STEP) {
    if (before[at] !== after[at]) count += CHANGE_SAMPLE_STEP;
  }
  return count / after.length;
}
