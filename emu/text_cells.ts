/** Remembers the characters on a screen, so that reading it again costs only what has changed. */

const FNV_PRIME = 0x01000193;

export function hashBytes(hash: number, bytes: Uint8Array, start: number, end: number): number {
  for (let at = start; at < end; at++) hash = Math.imul(hash ^ bytes[at], FNV_PRIME);
  return hash;
}

export class TextCells {
  readonly #hashes: number[] = [];
  readonly #codes: number[] = [];

  /**
   * Returns the screen's rows. A cell's hash must cover everything that `codeAt` depends on,
   * including the font and the mode.
   */
  read(
    rows: number,
    columns: number,
    hashAt: (row: number, column: number) => number,
    codeAt: (row: number, column: number) => number,
  ): string[] {
    return Array.from({ length: rows }, (_, row) => {
      for (let column = 0, cell = row * columns; column < columns; column++, cell++) {
        const hash = hashAt(row, column);
        if (this.#hashes[cell] !== hash) this.#codes[cell] = codeAt(row, column);
        this.#hashes[cell] = hash;
      }
      return String.fromCharCode(...this.#codes.slice(row * columns, (row + 1) * columns));
    });
  }
}
