/**
 * Packs whole numbers with an adaptive binary range coder. A thumb's timings are near enough to
 * random that deflate finds no repeats in them, but each kind has a narrow range, which this learns.
 */

const PROBABILITY_SCALE = 1 << 20;
/** Past this many sightings a guess learns no more slowly, so that it follows a change of pace. */
const MAX_ADAPTATION_COUNT = 500;
/** The bits of a number after its first few are as good as random. */
const MODELLED_BITS = 3;
const MOST_BITS = 53;

/** Writes a number and returns it or, when reading, ignores `value` and returns the next. */
export type Coder = (kind: string, value?: number) => number;

export function encodeNumbers(write: (code: Coder) => void): Uint8Array {
  const bytes: number[] = [];
  const range = new Range((byte) => bytes.push(byte));
  write(coderOn((split, bit) => range.narrow(split(range), bit)));
  const { low } = range;
  return Uint8Array.from([...bytes, low >>> 24, low >>> 16, low >>> 8, low]);
}

/** Throws a `RangeError` past the end of the bytes. */
export function numberDecoder(bytes: Uint8Array): Coder {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let at = 0;
  const range = new Range(() => at++);
  return coderOn((split) => {
    const middle = split(range);
    return range.narrow(middle, view.getUint32(at) <= middle ? 1 : 0);
  });
}

class Range {
  low = 0;
  high = 0xffffffff;

  constructor(readonly shifted: (byte: number) => void) {}

  narrow(middle: number, bit: number): number {
    if (bit) this.high = middle;
    else this.low = middle + 1;
    while (this.low >>> 24 === this.high >>> 24) {
      this.shifted(this.low >>> 24);
      this.low = this.low << 8 >>> 0;
      this.high = (this.high << 8 | 0xff) >>> 0;
    }
    return bit;
  }
}

/** A number goes as its length in unary, then its bits. */
function coderOn(codeBit: (split: (range: Range) => number, bit: number) => number): Coder {
  const guesses = new Map<string, { ones: number; seen: number }>();
  const guess = (context: string | undefined, given: number): number => {
    const known = guesses.get(context!) ?? { ones: PROBABILITY_SCALE / 2, seen: 1 };
    const bit = codeBit(
      ({ low, high }) => low + Math.floor((high - low) / PROBABILITY_SCALE * known.ones),
      given,
    );
    known.seen = Math.min(known.seen + 1, MAX_ADAPTATION_COUNT);
    known.ones += Math.trunc((bit * PROBABILITY_SCALE - known.ones) / known.seen);
    if (context) guesses.set(context, known);
    return bit;
  };
  return (kind, value = 0) => {
    const digits = (value + 1).toString(2);
    let length = 1;
    while (length < MOST_BITS && guess(`${kind} ${length}`, length < digits.length ? 1 : 0)) {
      length++;
    }
    let result = 1;
    for (let place = 1; place < length; place++) {
      const context = place <= MODELLED_BITS ? `${kind} ${length} ${result}` : undefined;
      result = 2 * result + guess(context, digits[place] === "1" ? 1 : 0);
    }
    return result - 1;
  };
}
