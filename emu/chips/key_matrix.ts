import type { KeyReadListener } from "../machine.ts";
import { bytes, type Part, type Schema } from "../state.ts";

/** Keys wired at the crossings of select lines and eight sense lines. */
export class KeyMatrix implements Part<Uint8Array> {
  readonly schema: Schema<Uint8Array>;
  onRead: KeyReadListener | undefined;
  readonly #lines: readonly (readonly string[])[];
  readonly #numbers = new Map<string, number>();
  readonly #down: Uint8Array;

  /** `lines` names the keys on each select line, from bit 0 up. An empty name is a gap. */
  constructor(lines: readonly (readonly string[])[]) {
    this.schema = bytes(lines.length);
    this.#lines = lines;
    this.#down = new Uint8Array(lines.length);
    lines.forEach((keys, line) => {
      keys.forEach((key, bit) => key && this.#numbers.set(key, line * 8 + bit));
    });
  }

  /** A key that the machine lacks is ignored. */
  setKey(key: string, down: boolean): void {
    const number = this.#numbers.get(key);
    if (number === undefined) return;
    const mask = 1 << (number & 7);
    if (down) this.#down[number >> 3] |= mask;
    else this.#down[number >> 3] &= ~mask;
  }

  /** A set bit for each key that is down; the hardware's sense lines are the inverse. */
  down(line: number): number {
    return line < this.#down.length ? this.#down[line] : 0;
  }

  /** Call when a program reads the keys, or one key: its line times 8 plus its bit. */
  noteRead(number?: number): void {
    this.onRead?.(number === undefined ? undefined : this.#lines[number >> 3]?.[number & 7]);
  }

  /** Call when the CPU reads a line. A ROM's scan does not count as the program's own. */
  noteScan(isByProgram: boolean): void {
    this.onRead?.(undefined, isByProgram);
  }

  save(): Uint8Array {
    return this.#down.slice();
  }

  restore(state: Uint8Array): void {
    this.#down.set(state);
  }
}
