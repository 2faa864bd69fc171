/**
 * Gives access to the earlier moments of a round, by replaying its journal on a copy of the
 * machine.
 */

import { NO_OUTPUTS, PICTURE_ONLY, type Steps } from "../../emu/headless.ts";
import { fingerprintOf } from "../run/fingerprint.ts";
import { inSlices, type Keyframe, keyframeOf, returnTo } from "../run/fast_forward.ts";
import { EVENT_LENGTH, type Journal, Run } from "../run/run.ts";

const KEYFRAME_SPACING_FRAMES = 250;
/** This limits memory use, since each keyframe holds all of the machine's RAM. */
const MOST_KEYFRAMES = 24;

/** The frames to visit: `to`, and earlier frames at intervals of `every`, as far back as `from`. */
export interface Span {
  from: number;
  to: number;
  every: number;
  /** Ends the visit early, so that it does not hold up the next. The visit then rejects. */
  signal?: AbortSignal;
}

/**
 * Gives an experiment a copy of the run, which it may change and then run on with the round's
 * recorded keys.
 */
export interface Replay {
  copy: Run;
  lastFrame: number;
  /**
   * Goes to `frame`, or the nearest frame that can be reached, and undoes any change to the copy.
   */
  seek(frame: number): Steps;
  runTo(frame: number): Steps;
}

export class Past {
  /**
   * False if replaying the journal has failed to reach the present state, as happens after the
   * program saves to disc. Earlier frames are then out of reach.
   */
  isWhole = true;

  readonly #copy: Run;
  /** The keyframes, oldest first. The last is the furthest frame that the copy has reached. */
  #keyframes: Keyframe[];
  #queue: Promise<unknown> = Promise.resolve();

  constructor(readonly run: Run) {
    this.#copy = new Run(withoutStorage(run), run.opening);
    this.#keyframes = [keyframeOf(this.#copy)];
  }

  /** The earliest frame that can be reached. */
  get firstFrame(): number {
    return this.#keyframes[0].frame;
  }

  /** Runs the copy up to the round's present frame, so that a later visit is quick. */
  catchUp(): Promise<void> {
    return this.#enqueue(() => this.#catchingUp());
  }

  /**
   * Calls `look` with the copy at each frame of the span, oldest first. The copy's picture is drawn
   * for each call.
   */
  visit<Seen>(span: Span, look: (copy: Run) => Seen): Promise<Seen[]> {
    return this.#enqueue(() => this.#visiting(span, look), span.signal);
  }

  /** Lets `work` change the copy. Its changes affect neither the round nor later visits. */
  experiment<Result>(work: (replay: Replay) => Steps<Result>): Promise<Result> {
    return this.#enqueue(() => this.#experimenting(work));
  }

  /** Queues work, since there is only one copy to run it on. */
  #enqueue<Result>(work: () => Steps<Result>, signal?: AbortSignal): Promise<Result> {
    const done = this.#queue.then(async () => {
      const result = await inSlices(work(), () => !signal?.aborted);
      signal?.throwIfAborted();
      return result!;
    });
    this.#queue = done.catch(() => {});
    return done;
  }

  *#visiting<Seen>({ from, to, every }: Span, look: (copy: Run) => Seen): Steps<Seen[]> {
    yield* this.#catchingUp();
    const copy = this.#copy;
    const last = Math.max(Math.min(to, this.#keyframes.at(-1)!.frame), this.firstFrame);
    const first = last -
      Math.floor(Math.max(last - Math.max(from, this.firstFrame), 0) / every) * every;
    // A picture is drawn during the two frames that lead to it, so the copy starts at least that
    // far before the first visit.
    returnTo(
      copy,
      this.#keyframes.findLast(({ frame }) => frame < first - 1) ?? this.#keyframes[0],
    );
    const seen: Seen[] = [];
    for (let wanted = first; wanted <= last; wanted += every) {
      while (copy.frame < wanted) {
        copy.runFrame(copy.frame < wanted - 2 ? NO_OUTPUTS : PICTURE_ONLY);
        yield;
      }
      seen.push(look(copy));
    }
    return seen;
  }

  *#experimenting<Result>(work: (replay: Replay) => Steps<Result>): Steps<Result> {
    yield* this.#catchingUp();
    const copy = this.#copy;
    // Experiments tend to seek to about the same frames, so each frame that is sought is kept as a
    // keyframe for later seeks.
    const starts = [...this.#keyframes];
    function* runTo(frame: number): Steps {
      for (; copy.frame < frame; yield) copy.runFrame(NO_OUTPUTS);
    }
    function* seek(frame: number): Steps {
      const index = Math.max(starts.findLastIndex((start) => start.frame <= frame), 0);
      copy.restore(starts[index].state, starts[index].frame);
      if (copy.frame >= frame) return;
      yield* runTo(frame);
      starts.splice(index + 1, 0, keyframeOf(copy));
    }
    return yield* work({ copy, lastFrame: this.#keyframes.at(-1)!.frame, seek, runTo });
  }

  *#catchingUp(): Steps {
    const { run } = this;
    const copy = this.#copy;
    const [present, fingerprint, journal] = [keyframeOf(run), fingerprintOf(run), run.past()];
    // After a rewind, the keyframes beyond the point where the journals differ are dropped.
    const lastAgreedFrame = Math.min(firstDifference(copy.journal, journal), present.frame);
    Object.assign(copy.journal, journal);
    copy.redeclare(withoutStorage(run));
    this.#keyframes = this.#keyframes.filter(({ frame }) => frame <= lastAgreedFrame);
    const latest = this.#keyframes.at(-1);
    if (latest?.frame === present.frame) return;
    if (latest) returnTo(copy, latest);
    while (latest && copy.frame < present.frame) {
      copy.runFrame(NO_OUTPUTS);
      if (copy.frame % KEYFRAME_SPACING_FRAMES === 0) this.#keep(keyframeOf(copy));
      yield;
    }
    if (!latest || fingerprintOf(copy) !== fingerprint) {
      this.isWhole = false;
      this.#keyframes = [];
    }
    this.#keep(present);
  }

  /**
   * Adds a keyframe. If there are then too many, one is dropped. Older keyframes are thinned out
   * more, since most visits are to the last minute.
   */
  #keep(keyframe: Keyframe): void {
    const keyframes = this.#keyframes;
    keyframes.push(keyframe);
    if (keyframes.length <= MOST_KEYFRAMES) return;
    const losses = keyframes.slice(1, -1).map(({ frame }, index) =>
      (keyframes[index + 2].frame - keyframes[index].frame) /
      (keyframe.frame - frame + KEYFRAME_SPACING_FRAMES)
    );
    keyframes.splice(losses.indexOf(Math.min(...losses)) + 1, 1);
  }
}

/** Returns the cartridge for a copy of a run, whose writes to disc must never be stored. */
export function withoutStorage({ cartridge }: Pick<Run, "cartridge">): Run["cartridge"] {
  return { ...cartridge, discsIn: undefined };
}

/** The frame of the first event that is not in both journals, or Infinity if there is none. */
function firstDifference(a: Journal, b: Journal): number {
  const length = Math.max(a.events.length, b.events.length);
  for (let at = 0; at < length; at++) {
    if (a.events[at] === b.events[at]) continue;
    const start = at - at % EVENT_LENGTH;
    return Math.min(a.events[start] ?? Infinity, b.events[start] ?? Infinity);
  }
  return Infinity;
}
