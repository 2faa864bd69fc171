import { setWord, wordAt } from "../../bytes.ts";
import type { Board } from "../board.ts";
import { FRAME_US } from "../spec.ts";

const TIME = 0xb8b4;
/** How long before the frame's first interrupt the flyback signal starts, and what is left of it after that interrupt's work. */
const FLYBACK_LEAD_US = 128;
const FLYBACK_US = 740;

/** The firmware does its work at once, and then waits as long as a ROM would have taken. */
export class Clock {
  /** Work that has been done and not yet waited for. */
  debtUs = 0;
  readonly #board: Board;

  constructor(board: Board) {
    this.#board = board;
  }

  /** Interrupts, 300 a second, as TIME counts them. They are in RAM, where programs POKE them. */
  get ticks(): number {
    const { ram } = this.#board;
    return wordAt(ram, TIME) + wordAt(ram, TIME + 2) * 0x1_0000;
  }

  set ticks(ticks: number) {
    setWord(this.#board.ram, TIME, ticks);
    setWord(this.#board.ram, TIME + 2, ticks >> 16);
  }

  charge(us: number): void {
    this.debtUs += us;
  }

  waitForFlyback(): void {
    const sinceFlyback = (this.#board.nowUs + this.debtUs + FLYBACK_LEAD_US) % FRAME_US;
    if (sinceFlyback >= FLYBACK_US) this.debtUs += FRAME_US - sinceFlyback;
  }

  /** Waits off as much of the debt as fits in this slice; true if there is time left over. */
  settle(): boolean {
    this.debtUs = this.#board.spend(Math.round(this.debtUs));
    return this.#board.remainingUs > 0;
  }
}
