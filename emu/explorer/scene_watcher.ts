/** Decides when a game that is being played needs studying again, within a small budget of work. */

import type { Steps } from "../headless.ts";
import { type Scene, StudyCache, studyScene } from "./scene.ts";
import type { Walker } from "./walker.ts";

/**
 * Each call of `look` adds this much to the budget of work (see `Walker.work`). The budget limits
 * the drain on the battery.
 */
const WORK_PER_LOOK = 200;
/** Unspent work is saved up to this limit, so that a game-over screen can be studied at once. */
const MOST_SAVED_WORK = 20_000;
const SAMPLE_FRAMES = 10;

export class SceneWatcher {
  #savedWork = MOST_SAVED_WORK;
  /**
   * The places that the last study reached, and the number of places in the short sample that was
   * taken just before it.
   */
  #last: { reached: ReadonlySet<number>; sampleSize: number } | undefined;

  constructor(readonly walker: Walker) {}

  /**
   * Call about once a second, with the walker at the game's present moment. It studies a new screen
   * at once, and studies the same screen again when the budget is full. It returns undefined if it
   * made no study.
   */
  *look(knownKeys: readonly string[]): Steps<Scene | undefined> {
    const { walker, walker: { work: workBefore } } = this;
    const isFull = this.#savedWork === MOST_SAVED_WORK;
    let scene: Scene | undefined;
    if (this.#savedWork > 0) {
      const sample = yield* walker.unobserved(walker.mark(), this.#sample());
      if (isFull || this.#isNewScreen(sample)) {
        // Each study starts afresh, so that a key which was missed once can still be found.
        const cache = new StudyCache();
        for (const key of knownKeys) cache.keys.add(key);
        scene = yield* studyScene(walker, cache);
        this.#last = { reached: scene.reached, sampleSize: sample.length };
      }
    }
    const balance = WORK_PER_LOOK - (walker.work - workBefore);
    this.#savedWork = Math.min(this.#savedWork + balance, MOST_SAVED_WORK);
    return scene;
  }

  *#sample(): Steps<Int32Array> {
    this.walker.coverage.take();
    yield* this.walker.run(SAMPLE_FRAMES);
    return this.walker.coverage.take();
  }

  /**
   * A screen is new if most of the code that it runs is new. It is also new if it runs far less
   * code, since a game-over screen may run only the key-reading code that play runs too.
   */
  #isNewScreen(sample: Int32Array): boolean {
    const { reached, sampleSize } = this.#last!;
    const known = sample.filter((place) => reached.has(place));
    return 2 * known.length < sample.length || 3 * sample.length < sampleSize;
  }
}
