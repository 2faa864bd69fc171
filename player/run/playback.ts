import { NO_OUTPUTS } from "../../emu/headless.ts";
import { fingerprintOf } from "./fingerprint.ts";
import { fastForwardTo, type Keyframe, keyframeOf, returnTo } from "./fast_forward.ts";
import { nextTask } from "./next_task.ts";
import { type Journal, type Opening, Run } from "./run.ts";

/** How many machine states are kept for seeking, spread evenly over the replay. */
const KEYFRAMES = 24;
/** When a friend's thinking time is skipped, this many frames are still shown at each end of it. */
const IDLE_FRAMES_SHOWN = 30;
const MOST_FRAMES_SKIPPED_AT_ONCE = 120;

export interface Replay {
  opening: Opening;
  journal: Journal;
  frames: number;
  genuine: boolean;
  /** The fingerprint of the last frame. */
  ending: number;
}

/** Plays a replay, seeks in it, and checks that it ends as it did for its sender. */
export class Playback {
  readonly #keyframes: Keyframe[];
  #seekCount = 0;
  #closed = false;
  #checking: Promise<boolean> | undefined;

  constructor(readonly run: Run, readonly replay: Replay) {
    this.#keyframes = [keyframeOf(run)];
  }

  get isOver(): boolean {
    return this.run.frame >= this.replay.frames;
  }

  /**
   * Plays the whole replay on a second machine, and resolves to whether it ends as it did for its
   * sender. Later calls share the first call's result.
   */
  check(): Promise<boolean> {
    return this.#checking ??= this.#runToEnd();
  }

  async #runToEnd(): Promise<boolean> {
    const { journal, opening, frames, ending } = this.replay;
    const checker = new Run(this.run.cartridge, opening, structuredClone(journal));
    for (let part = 1; part <= KEYFRAMES && !this.#closed; part++) {
      await nextTask();
      await fastForwardTo(checker, Math.round(frames * part / KEYFRAMES), () => !this.#closed);
      if (part < KEYFRAMES) this.#keyframes.push(keyframeOf(checker));
    }
    return this.#closed || fingerprintOf(checker) === ending;
  }

  /** Resolves to false if another seek began, or the playback closed, before this seek finished. */
  async seek(frame: number): Promise<boolean> {
    const seek = ++this.#seekCount;
    const isLatest = (): boolean => seek === this.#seekCount && !this.#closed;
    const keyframe = this.#keyframes.findLast((each) => each.frame <= frame)!;
    if (frame < this.run.frame || keyframe.frame > this.run.frame) returnTo(this.run, keyframe);
    await fastForwardTo(this.run, frame, isLatest);
    return isLatest();
  }

  /**
   * Seeks to the start of the last finished turn. Resolves to whether the replay ends as it should.
   */
  async seekLastTurn(): Promise<boolean> {
    const { run, replay } = this;
    let side: string | undefined;
    let [lastTurnStart, thisTurnStart] = [this.#keyframes[0], this.#keyframes[0]];
    await fastForwardTo(run, replay.frames, () => {
      const sideNow = run.cue?.over ?? run.cue?.side ?? side;
      if (sideNow !== side) {
        [side, lastTurnStart, thisTurnStart] = [sideNow, thisTurnStart, keyframeOf(run)];
      }
      return true;
    });
    const isFaithful = fingerprintOf(run) === replay.ending;
    returnTo(run, lastTurnStart);
    return isFaithful;
  }

  /** Call after each frame. It fast-forwards through the time in which nobody pressed anything. */
  skipThinkingTime(): void {
    const { run } = this;
    const { last = 0, next = Infinity } = run.eventFrames;
    if (run.frame - last < IDLE_FRAMES_SHOWN) return;
    const until = Math.min(next, this.replay.frames) - IDLE_FRAMES_SHOWN;
    for (let left = MOST_FRAMES_SKIPPED_AT_ONCE; left > 0 && run.frame < until; left--) {
      run.runFrame(NO_OUTPUTS);
    }
  }

  close(): void {
    this.#closed = true;
  }
}
