/** Drives a spare machine for the explorer. It can mark a moment and return to it. */

import { type Hold, loadingTape, NO_OUTPUTS, PICTURE_ONLY, type Steps } from "../headless.ts";
import type { Machine, MachineState } from "../machine.ts";
import { Coverage } from "./coverage.ts";
import { RandomKeys } from "./random_keys.ts";

/** Every walk starts its machine from this seed, so that a program always gives the same answer. */
export const WALK_SEED = 1;

/** A point on the walk. `frames` and `holds` lead to it from the start, as `runFrames` takes them. */
export interface Moment {
  state: MachineState;
  frames: number;
  holds: readonly Hold[];
}

/**
 * Watches the frames that are really played, but not those in which keys are tried and then undone.
 */
export interface Observer {
  frame?(walker: Walker): void;
  /** Called once in every `FRAMES_PER_LOOK` frames, with the picture drawn. */
  look?(walker: Walker): void;
  /**
   * Called when the walker goes to a marked moment, so that the next frame does not follow from the
   * last.
   */
  jump?(walker: Walker): void;
}

/** How the program has read the keys since `forgetReads` was last called. Times are in frames. */
export class KeyReads {
  lastFrame = -Infinity;
  /** The keys that the program asked about by name, each with the frame at which it first asked. */
  readonly named = new Map<string, number>();
  /** True if the program has read the key matrix directly. */
  scans = false;
  /** True if the program has asked the firmware for the next character. */
  takesCharacters = false;
}

export const FRAMES_PER_LOOK = 30;
const FRAMES_PER_STEP = 4;
/** The limit on tape loading in the whole walk, which is half an hour. */
const MOST_LOADING_FRAMES = 90_000;
/** Visiting this many places takes about as long as running an idle frame. */
const VISITS_PER_FRAME = 250;
const RESTORING_WORK = 2;

export class Walker {
  /** The number of frames from the start to the present moment, not counting tape loading. */
  frames = 0;
  holds: readonly Hold[] = [];
  /**
   * The total work done, measured in idle frames. Unlike a clock, it is the same on every device.
   */
  work = 0;
  reads = new KeyReads();
  /**
   * False while keys are being tried and undone. An observer that hooks into the machine directly
   * should ignore what happens then.
   */
  isObserved = true;
  readonly coverage = new Coverage();
  readonly #random = new RandomKeys();
  #loadingFrames = 0;

  constructor(readonly machine: Machine, readonly observers: Observer[] = []) {
    machine.watchPath(this.coverage);
    machine.watchKeyReads((key, isScan) => {
      const { reads } = this;
      reads.lastFrame = this.frames;
      if (isScan) reads.scans = true;
      else if (key === undefined) reads.takesCharacters = true;
      else if (!reads.named.has(key)) reads.named.set(key, this.frames);
    });
  }

  mark(): Moment {
    return { state: this.machine.save(), frames: this.frames, holds: this.holds };
  }

  /** The moment must be one that this walker marked. */
  goTo({ state, frames, holds }: Moment): void {
    this.machine.restore(state, true);
    this.work += RESTORING_WORK;
    this.frames = frames;
    this.holds = holds;
    this.forgetReads();
    this.coverage.take();
    if (this.isObserved) { for (const observer of this.observers) observer.jump?.(this); }
  }

  forgetReads(): void {
    this.reads = new KeyReads();
  }

  /** Runs `steps` without telling the observers, and then returns to `moment`. */
  *unobserved<Result>(moment: Moment, steps: Steps<Result>): Steps<Result> {
    const { isObserved } = this;
    this.isObserved = false;
    const result = yield* steps;
    this.goTo(moment);
    this.isObserved = isObserved;
    return result;
  }

  *run(frames: number, outputs = NO_OUTPUTS): Steps {
    const { machine, coverage } = this;
    const observers = this.isObserved ? this.observers : [];
    const isLookedAt = observers.some(({ look }) => look);
    if (this.isObserved && machine.tape?.isLoading) yield* this.#load();
    for (let left = frames; left > 0; left--) {
      // The last two frames before a look are both drawn, since one picture can straddle two
      // frames.
      const isDrawn = isLookedAt && this.frames % FRAMES_PER_LOOK >= FRAMES_PER_LOOK - 2;
      coverage.visits = 0;
      machine.runFrame(isDrawn ? PICTURE_ONLY : outputs);
      this.work += 1 + coverage.visits / VISITS_PER_FRAME;
      this.frames++;
      for (const observer of observers) {
        observer.frame?.(this);
        if (this.frames % FRAMES_PER_LOOK === 0) observer.look?.(this);
      }
      if (this.isObserved && machine.tape?.isLoading) yield* this.#load();
      if (this.frames % FRAMES_PER_STEP === 0) yield;
    }
  }

  /** Runs until the tape has loaded. Key reads during loading are ignored. */
  *#load(): Steps {
    for (const _ of loadingTape(this.machine)) {
      if (++this.#loadingFrames > MOST_LOADING_FRAMES) break;
      yield;
    }
    this.forgetReads();
  }

  /** Holds a key for some frames, lets go, and waits for `restFrames`. */
  *press(key: string, frames: number, restFrames = frames): Steps {
    this.holds = [...this.holds, { key, down: this.frames, up: this.frames + frames }];
    this.machine.setKey(key, true);
    yield* this.run(frames);
    this.machine.setKey(key, false);
    yield* this.run(restFrames);
  }

  /** Returns false if the program read no key in that time. */
  *runUntilRead(mostFrames: number): Steps<boolean> {
    this.forgetReads();
    for (let left = mostFrames; left > 0 && this.reads.lastFrame < 0; left--) yield* this.run(1);
    return this.reads.lastFrame >= 0;
  }

  /**
   * Taps and holds random keys for about `frames`. Some holds are long, so as to carry the player
   * across a room.
   */
  *playAtRandom(keys: readonly string[], holdFrames: number, frames: number): Steps {
    for (const end = this.frames + frames; this.frames < end;) {
      const length = [1, 1, 2, 6][this.#random.below(4)] * holdFrames;
      yield* this.press(this.#random.next(keys), length, holdFrames);
    }
  }
}
