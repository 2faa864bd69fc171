/** After a key or a change in the picture, ticks come at every frame for this long. */
const ALERT_MS = 300;
/** Otherwise the picture is still, and is looked at every other frame. */
const CALM_FRAMES = 2;
/** A picture that changes on this many ticks running is moving, and follows the display. */
const MOVING_TICKS = 4;

/**
 * Decides when the player next wakes. Animation callbacks make a browser prepare a frame whether
 * or not anything changed, which costs four times as much as a timer, so only motion gets them.
 */
export class Ticker {
  #isWaiting = false;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #alertUntilMs = 0;
  #motion = 0;

  constructor(readonly tick: () => void) {}

  /** A key has changed: tick now, unless the display is about to. */
  hurry(): void {
    this.#alertUntilMs = performance.now() + ALERT_MS;
    if (this.#timer === undefined) return;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    // After the event, so that all the keys of a chord are in the queue.
    queueMicrotask(this.#wake);
  }

  /** Call after a tick that ran any frames at the true pace. */
  note(drew: boolean): void {
    if (drew) this.#alertUntilMs = performance.now() + ALERT_MS;
    this.#motion = Math.min(Math.max(this.#motion + (drew ? 1 : -2), 0), 3 * MOVING_TICKS);
  }

  /** `msUntil` gives the time until that many frames are due. */
  request(msUntil: (frames: number) => number): void {
    if (this.#isWaiting) return;
    this.#isWaiting = true;
    const waitMs = msUntil(performance.now() < this.#alertUntilMs ? 1 : CALM_FRAMES);
    if (this.#motion >= MOVING_TICKS && waitMs > 0) requestAnimationFrame(this.#wake);
    else this.#timer = setTimeout(this.#wake, Math.ceil(waitMs));
  }

  readonly #wake = (): void => {
    this.#isWaiting = false;
    this.#timer = undefined;
    this.tick();
  };
}
