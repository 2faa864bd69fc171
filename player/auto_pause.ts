import type { Player } from "./player.ts";

/**
 * With less than this fraction of the player in view, the user counts as reading the manual. The
 * pad is then out of reach, and the picture is pinned to the top of the window.
 */
const MIN_VISIBLE_TO_PLAY = 0.6;
/** How long a keycap or a "Try it" in the manual lets the game run, to show what it did. */
const RUN_AFTER_PRESS_MS = 2000;

/**
 * Pauses the game while the user is reading the manual or has moved the focus elsewhere, if they
 * could otherwise lose the round.
 */
export class AutoPause {
  #isReading = false;
  /** Whether the focus has moved out of the player. It is false on a page that has just opened. */
  #hasLeft = false;
  #graceTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(readonly player: Player) {
    const { root } = player;
    const noteFocus = (focused: EventTarget | null): void => {
      this.#hasLeft = !root.contains(focused as Node | null);
      this.update();
    };
    root.addEventListener("focusin", ({ target }) => noteFocus(target));
    // Removing a focused button briefly leaves nothing focused. The delay lets the focus return to
    // the screen, so that this does not count as leaving.
    root.addEventListener("focusout", () => {
      setTimeout(() => noteFocus(document.hasFocus() ? document.activeElement : null));
    });
    if (!document.querySelector(".manual")) return;
    new IntersectionObserver((entries) => {
      this.#isReading = entries.at(-1)!.intersectionRatio < MIN_VISIBLE_TO_PLAY;
      root.toggleAttribute("data-reading", this.#isReading);
      this.update();
    }, { threshold: MIN_VISIBLE_TO_PLAY }).observe(root);
  }

  /** Call whenever a key is pressed on the machine, from any source. */
  notePress(): void {
    if (!this.#isElsewhere) return;
    clearTimeout(this.#graceTimer);
    this.#graceTimer = setTimeout(() => {
      this.#graceTimer = undefined;
      this.update();
    }, RUN_AFTER_PRESS_MS);
    this.update();
  }

  /** Gives the game the keyboard after a control in the manual was used, if the player is in view. */
  offerKeyboard(): void {
    if (!this.#isReading) this.player.takeFocus();
  }

  /** Call when the run or its cue changes. */
  update(): void {
    this.player.setPaused("unattended", this.#isElsewhere && this.#isAtRisk);
  }

  get #isElsewhere(): boolean {
    return this.#isReading || this.#hasLeft;
  }

  get #isAtRisk(): boolean {
    const { run, watching } = this.player;
    if (!run || watching) return false;
    const { pace, waits, over, side } = run.cue ?? {};
    if (pace) return pace === "real";
    const isUnderWay = run.journal.events.length > 0 && !over && !run.machine.stop;
    return isUnderWay && !waits && !side && this.#graceTimer === undefined;
  }
}
