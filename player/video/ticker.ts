/**
 * After a key changes, the ticker wakes for every frame until the picture changes, or for at most
 * this long.
 */
const ALERT_MS = 60;
/**
 * A picture counts as moving while more than this fraction of its recent frames change. Something
 * that toggles every two frames changes only half of them.
 */
const MOTION_SHARE = 0.6;
/**
 * Motion is averaged over about this many frames, so that a brief flash or a sprite's redrawing
 * does not count.
 */
const RECENT_FRAMES = 24;

/**
 * Decides when the player next runs. An animation callback makes the browser prepare a frame even
 * if nothing changed, which costs four times as much as a timer. So animation callbacks are used
 * only while the picture is moving. Otherwise a timer runs two frames at a time, in step with
 * anything that blinks.
 */
export class Ticker {
  #isWaiting = false;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #alertUntilMs = 0;
  #stillFrames = Infinity;
  #changingShare = 0;
  /**
   * True if the last two frames both changed the picture, so the next frame gets a tick of its own.
   */
  #isBusy = false;
  /**
   * Messages are used for immediate ticks. Browsers space repeated timers 4 ms apart, which would
   * waste a third of a fast-forward.
   */
  readonly #soon = new MessageChannel();

  constructor(readonly tick: () => void) {
    this.#soon.port1.onmessage = this.#wake;
  }

  /**
   * Call when a key changes. It ticks at once, unless an animation callback or a message is about
   * to.
   */
  hurry(): void {
    this.#alertUntilMs = performance.now() + ALERT_MS;
    if (this.#timer === undefined) return;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    // The tick waits for the end of the event, so that all the keys of a chord are in the queue.
    queueMicrotask(this.#wake);
  }

  /** Call after each frame that has a picture. */
  note(changed: boolean): void {
    this.#changingShare += (Number(changed) - this.#changingShare) / RECENT_FRAMES;
    this.#isBusy = changed && this.#stillFrames === 0;
    if (changed) this.#alertUntilMs = 0;
    this.#stillFrames = changed ? 0 : this.#stillFrames + 1;
  }

  /** `msUntil` gives the time until that many frames are due; 0 means as soon as possible. */
  request(msUntil: (frames: number) => number): void {
    if (this.#isWaiting) return;
    this.#isWaiting = true;
    const isAlert = this.#isBusy || performance.now() < this.#alertUntilMs;
    const waitMs = msUntil(isAlert || this.#stillFrames === 1 ? 1 : 2);
    if (waitMs <= 0) this.#soon.port2.postMessage(0);
    else if (this.#changingShare > MOTION_SHARE) requestAnimationFrame(this.#wake);
    else this.#timer = setTimeout(this.#wake, Math.ceil(waitMs));
  }

  readonly #wake = (): void => {
    this.#isWaiting = false;
    this.#timer = undefined;
    this.tick();
  };
}
