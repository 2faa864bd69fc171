/** The display may sleep after this long without input. */
const IDLE_MS = 120_000;

/** Keeps the display on during play. */
export class WakeLock {
  #lock: Promise<WakeLockSentinel | undefined> | undefined;
  #idleTimer: ReturnType<typeof setTimeout> | undefined;

  /** Call at each sign of play. WebKit grants a first lock only to a gesture, so a refusal is retried. */
  renew(): void {
    if (navigator.userActivation?.hasBeenActive !== false) this.#lock ??= this.#request();
    clearTimeout(this.#idleTimer);
    this.#idleTimer = setTimeout(() => this.release(), IDLE_MS);
  }

  #request(): Promise<WakeLockSentinel | undefined> | undefined {
    const forget = (): undefined => void (this.#lock === lock && (this.#lock = undefined));
    const lock = navigator.wakeLock?.request("screen").then((sentinel) => {
      // The system takes a lock back when it likes, as when the battery runs low.
      sentinel.onrelease = forget;
      return sentinel;
    }, forget);
    return lock;
  }

  release(): void {
    this.#lock?.then((sentinel) => sentinel?.release());
    this.#lock = undefined;
  }
}
