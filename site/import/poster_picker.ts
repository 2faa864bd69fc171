/** Watches the explorer's walk for the screen that would best stand for the game. */

import type { Observer, Walker } from "../../emu/explorer/walker.ts";
import { hasEnded } from "../../emu/explorer/next_scene.ts";
import type { Hold } from "../../emu/headless.ts";
import type { Media } from "../../emu/machine.ts";
import { viewOf } from "../../player/video/crop.ts";
import { paperIn, screenOf } from "../build/pictures.ts";
import type { IndexedImage } from "../build/png.ts";
import { worthOf } from "./picture_worth.ts";

/** `frames` and `holds` are the scene that shows the picture again. */
export interface Poster {
  frames: number;
  holds: readonly Hold[];
  image: IndexedImage;
}

interface Sight extends Poster {
  worth: number;
  /** The share of the picture that has changed since the look before. */
  change: number;
  /** Until a program reads a key, its screen may be a loader's. */
  isListening: boolean;
}

/** Every build plays the poster's scene, and an author may read it, so it is kept short. */
const MOST_HOLDS = 10;
const MOST_FRAMES = 6000;
/** Judging a picture takes longer than running up to it. */
const MOST_JUDGED = 150;
/** Below this, a screen holds no more than a few dots or a word. */
const LEAST_WORTH = 0.65;
/** A later screen must be this much better, since the first is usually the title. */
const BETTER = 1.25;
/** A screen that is far from those before and after it is half drawn, or fading. */
const PASSING = { change: 0.05, worth: 0.5 };
const UNHEARD_WORTH = 0.75;
const CHANGE_SAMPLE_STEP = 7;

export class PosterPicker implements Observer {
  /** A sight is weighed only when the next shows whether it lasted. */
  #last: Sight | undefined;
  #best: { sight: Sight; worth: number } | undefined;
  #wasLastBest = false;
  #judged = 0;

  constructor(readonly media: Media) {}

  /** Returns undefined if no screen would do. */
  finish(): Poster | undefined {
    this.jump();
    const { frames, holds, image } = this.#best?.sight ?? {};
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
    const worth = change > 0 ? worthOf(image, paper, machine.screenText()) : last!.worth;
    const isListening = holds.length > 0 || reads.lastFrame >= 0 || last?.isListening === true;
    this.#last = { frames, holds, image, change, worth, isListening };
  }

  #weighLast(nextChange: number): void {
    const [sight, best] = [this.#last, this.#best];
    // While a screen is being drawn, each look at it is a little better than the last.
    const isSameScreen = this.#wasLastBest && best?.sight.holds === sight?.holds;
    this.#wasLastBest = false;
    if (!sight || sight.worth < LEAST_WORTH) return;
    const isPassing = Math.min(sight.change, nextChange) > PASSING.change;
    const worth = sight.worth * (isPassing ? PASSING.worth : 1) *
      (sight.isListening ? 1 : UNHEARD_WORTH);
    if (best && worth <= best.worth * (isSameScreen ? 1 : BETTER)) return;
    this.#best = { sight, worth };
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
