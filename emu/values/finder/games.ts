/** Plays a program at random from the start of its play, and records some of its values. */

import { keyOf } from "../../explorer/control.ts";
import { specificKeysOf, type Visit, type Walk } from "../../explorer/walk.ts";
import type { Walker } from "../../explorer/walker.ts";
import { hasStopped, type Steps } from "../../headless.ts";
import type { Variables } from "../../variables.ts";
import { areEqual } from "../../bytes.ts";

/**
 * The record of one game. Each list has an entry for every sample, and a sample is taken about
 * every four frames.
 */
export interface GameRecord {
  /** The series of each named value. An entry is NaN while the value does not exist. */
  values: Map<string, number[]>;
  /** The key that was down, or had been a moment before. */
  lastKeys: (string | undefined)[];
  /** True if the program had halted by the last sample. */
  halted: boolean;
}

/**
 * Called for each sample, and returns the values to record, by name. It may also look at the
 * screen, or change a value.
 */
export type Recorder = (index: number) => Map<string, number>;

type Manner = "at random" | "untouched";

export const SAMPLES_PER_SECOND = 14;
const LONGEST_GAME_FRAMES = 4000;
/** A program that reads no key and draws nothing for this long has ended. */
const HALTED_FRAMES = 300;
const FRAMES_PER_CHECK = 120;
/**
 * After each burst of random play, no key is pressed for this long, to see what the program does by
 * itself.
 */
const IDLE_FRAMES = 60;
const SETTLING_FRAMES = 24;
const MOST_STARTS = 3;

export class AutoPlayer {
  /** The scenes that games start from, earliest first. */
  readonly starts: Visit[];
  #played = 0;

  constructor(readonly walker: Walker, readonly walk: Walk, readonly language: Variables) {
    const playable = walk.scenes.filter(({ controls }) => controls.length > 0);
    const firstOfEachKind = (scenes: Visit[]): Visit[] =>
      scenes.toSorted((a, b) => a.moment.frames - b.moment.frames)
        .filter((scene, at, all) => all.findIndex(({ kind }) => kind === scene.kind) === at);
    const play = firstOfEachKind(playable.filter(({ isPlay }) => isPlay));
    this.starts = (play.length > 0 ? play : firstOfEachKind(playable)).slice(0, MOST_STARTS);
  }

  /**
   * Plays and records one game. The walk's observers do not see it, since a recorder may change the
   * program's values.
   */
  play(recorder: Recorder, mostWork: number, manner: Manner = "at random"): Steps<GameRecord> {
    const start = this.starts[this.#played++ % this.starts.length];
    return this.walker.unobserved(start.moment, this.#record(start, recorder, mostWork, manner));
  }

  *#record(start: Visit, recorder: Recorder, mostWork: number, manner: Manner): Steps<GameRecord> {
    const { walker, walker: { machine } } = this;
    walker.goTo(start.moment);
    const values = new Map<string, number[]>();
    const lastKeys: GameRecord["lastKeys"] = [];
    let samples = 0;
    const sample = (): void => {
      const now = recorder(samples);
      const hold = walker.holds.at(-1);
      lastKeys.push(hold && walker.frames - hold.up <= SETTLING_FRAMES ? hold.key : undefined);
      for (const name of now.keys()) {
        if (!values.has(name)) values.set(name, new Array(samples).fill(NaN));
      }
      for (const [name, series] of values) series.push(now.get(name) ?? NaN);
      samples++;
    };
    sample();
    const [lastFrame, lastWork] = [walker.frames + LONGEST_GAME_FRAMES, walker.work + mostWork];
    let [screen, activeAt] = [machine.screenMemory(), walker.frames];
    while (walker.frames < lastFrame && walker.work < lastWork) {
      const keys = this.#keysFor(start);
      walker.forgetReads();
      // Even an untouched game may need a key to begin.
      const frames = manner === "at random" || walker.frames === start.moment.frames
        ? FRAMES_PER_CHECK
        : 0;
      for (const _ of walker.playAtRandom(keys, start.holdFrames, frames)) yield sample();
      for (const _ of walker.run(IDLE_FRAMES)) yield sample();
      const before = screen;
      screen = machine.screenMemory();
      if (walker.reads.lastFrame >= 0 || !areEqual(before, screen)) activeAt = walker.frames;
      if (hasStopped(machine) || walker.frames - activeAt >= HALTED_FRAMES) {
        return { values, lastKeys, halted: true };
      }
    }
    return { values, lastKeys, halted: false };
  }

  /**
   * Returns the keys to play with: the scene's own keys, and any others that the program has just
   * asked about, as it may between lives.
   */
  #keysFor(start: Visit): string[] {
    const { walk, walker } = this;
    const own = specificKeysOf(start);
    const staying = own.filter((key) => !walk.leaves(start, key));
    // Alternate games include the keys that led to another screen, since such a key may only have
    // lost a life.
    const keys = staying.length > 1 && this.#played % 2 ? staying : start.controls.map(keyOf);
    const asked = [...walker.reads.named.keys()].filter((key) => !own.includes(key));
    const starting = start.route.flatMap((step) => step === "typing" ? [] : keyOf(step)).slice(-1);
    return [...keys, ...keys, ...asked.slice(0, keys.length), ...starting];
  }
}

/** Returns a series without its repeats and NaNs. */
export function changesIn(series: number[] = []): number[] {
  return series.filter((value) => !Number.isNaN(value))
    .filter((value, at, all) => value !== all[at - 1]);
}
