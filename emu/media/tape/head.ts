import type { Signal } from "./signal.ts";

/** The tape head: a position on a tape, and the signal's level there. */
export class Head {
  /** Ticks from the start of the tape. */
  position = 0;
  readonly length: number;
  readonly #pulses: Uint16Array;
  /** The index of the pulse that `position` is in. */
  #index = -1;
  #pulseEnd = 0;

  constructor({ pulses, ticks }: Signal) {
    this.#pulses = pulses;
    this.length = ticks;
    this.advanceTo(0);
  }

  get high(): boolean {
    return (this.#index & 1) === 1;
  }

  /** The position at which the present pulse ends. The level cannot change before then. */
  get pulseEnd(): number {
    return this.#pulseEnd;
  }

  get atEnd(): boolean {
    return this.position >= this.length;
  }

  advanceTo(position: number): void {
    const pulses = this.#pulses;
    this.position = Math.min(position, this.length);
    while (this.#pulseEnd <= position && this.#index < pulses.length - 1) {
      this.#pulseEnd += pulses[++this.#index];
    }
  }

  windTo(position: number): void {
    while (this.#pulseEnd > position && this.#index >= 0) {
      this.#pulseEnd -= this.#pulses[this.#index--];
    }
    this.advanceTo(Math.max(position, 0));
  }

  /**
   * Moves to the next change of level. Returns the ticks that passed, or Infinity at the tape's
   * end.
   */
  nextEdge(): number {
    const { position, high } = this;
    while (this.high === high && !this.atEnd) this.advanceTo(this.#pulseEnd);
    return this.atEnd ? Infinity : this.position - position;
  }
}
