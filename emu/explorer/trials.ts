/**
 * Holds keys from one saved moment, and compares what the program does with a run in which no key
 * is pressed.
 */

import type { Steps } from "../headless.ts";
import type { Control } from "./control.ts";
import { asScreen, differenceFrom, type Screen } from "./difference.ts";
import type { Moment, Walker } from "./walker.ts";

export interface Trial extends Control {
  /**
   * A hash of the places that the trial reached and the untouched run did not, or 0 if there are
   * none.
   */
  path: number;
  /**
   * True if the program stopped reading keys. That shows that it accepted the key, even if the
   * screen has not changed yet.
   */
  isBusy: boolean;
}

/**
 * A change to the screen that comes this many frames early or late still counts as the same change.
 */
const SLACK_FRAMES = 2;
/** How long to wait for a program to read keys again after it has taken one. */
const FOLLOW_FRAMES = 200;

export function hasEffect({ path, share }: Trial): boolean {
  return path !== 0 || share > 0;
}

export class Trials {
  /** Every place that was reached, with or without keys. */
  readonly reached = new Set<number>();
  /** The keys that the program asked about by name while a trial's keys were held. */
  readonly named = new Set<string>();
  /** The share of the screen that changes by itself. */
  motion = 0;
  readonly #idlePlaces = new Set<number>();
  #namedWhenIdle: ReadonlyMap<string, number> = new Map();
  readonly #untouched: Screen[] = [];

  constructor(
    readonly walker: Walker,
    readonly moment: Moment,
    readonly holdFrames: number,
    /** How long each trial goes on after its keys come up. */
    readonly restFrames: number,
  ) {}

  /**
   * Runs with no key pressed, as the baseline for the trials. Call this first. `idlePlaces` has the
   * places that a longer run with no key reached.
   */
  *runUntouched(idlePlaces: Iterable<number>): Steps {
    const { walker } = this;
    walker.goTo(this.moment);
    const before = this.#screen();
    yield* walker.run(this.holdFrames + this.restFrames - SLACK_FRAMES - 1);
    for (let slack = -SLACK_FRAMES; slack <= SLACK_FRAMES; slack++) {
      yield* walker.run(1);
      this.#untouched.push(this.#screen());
    }
    this.#namedWhenIdle = walker.reads.named;
    this.motion = differenceFrom([before], this.#screen()).share;
    for (const place of [...idlePlaces, ...walker.coverage.take()]) {
      this.#idlePlaces.add(place);
      this.reached.add(place);
    }
  }

  /**
   * Holds some keys together. If `follows` is set, the trial goes on until the program reads keys
   * again.
   */
  *hold(keys: string[], follows = false): Steps<Trial> {
    const { walker, walker: { machine } } = this;
    walker.goTo(this.moment);
    for (const key of keys) machine.setKey(key, true);
    yield* walker.run(this.holdFrames);
    for (const key of keys) machine.setKey(key, false);
    const whileHeld = walker.reads;
    walker.forgetReads();
    yield* walker.run(this.restFrames);
    const isBusy = walker.reads.lastFrame < walker.frames - this.restFrames / 2;
    // The keys that were asked about count only if the program is still on this screen. Otherwise
    // they belong to the screen that the trial led to.
    if ([...walker.reads.named.keys()].some((key) => this.#namedWhenIdle.has(key))) {
      for (const key of whileHeld.named.keys()) this.named.add(key);
    }
    if (follows) yield* walker.runUntilRead(FOLLOW_FRAMES);
    let path = 0;
    for (const place of walker.coverage.take()) {
      if (this.#idlePlaces.has(place)) continue;
      this.reached.add(place);
      path = path + Math.imul(place + 1, place + 0x3779b1) | 1;
    }
    return { keys, path, isBusy, ...differenceFrom(this.#untouched, this.#screen()) };
  }

  #screen(): Screen {
    return asScreen(this.walker.machine.screenMemory());
  }
}
