/**
 * Packs whole numbers with an adaptive binary range coder. The timings of key presses are too
 * random for deflate to find repeats, but each kind of number has a narrow range, which the coder
 * learns.
 */

const PROBABILITY_SCALE = 1 << 20;
/**
 * Each coded bit moves its probability by 1/count, where count is the number of bits seen in that
 * context. The count stops rising at this limit, so the model keeps adapting when the player
 * changes pace.
 */
const MAX_ADAPTATION_COUNT = 500;
/** Only this many leading bits of a number are modelled, since the rest are close to random. */
const MODELLED_BITS = 3;
const MOST_BITS = 53;

/**
 * When encoding, writes `value` and returns it. When decoding, ignores `value` and returns the next
 * number. Each `kind` of number has its own probabilities.
 */
export type Coder = (kind: string, value?: number) => number;

export function encodeNumbers(write: (code: Coder) => void): Uint8Array {
  const bytes: number[] = [];
  const range = new Range((byte) => bytes.push(byte));
  write(coderOn((split, bit) => range.narrow(split(range), bit)));
  const { low } = range;
  return Uint8Array.from([...bytes, low >>> 24, low >>> 16, low >>> 8, low]);
}

/** Returns a decoder, which throws a `RangeError` if it reads past the end of the bytes. */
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

/** Each number is coded as its bit length in unary, followed by its bits. */
function coderOn(codeBit: (split: (range: Range) => number, bit: number) => number): Coder {
  const models = new Map<string, { ones: number; seen: number }>();
  const codeInContext = (context: string | undefined, given: number): number => {
    const model = models.get(context!) ?? { ones: PROBABILITY_SCALE / 2, seen: 1 };
    const bit = codeBit(
      ({ low, high }) => low + Math.floor((high - low) / PROBABILITY_SCALE * model.ones),
      given,
    );
    model.seen = Math.min(model.seen + 1, MAX_ADAPTATION_COUNT);
    model.ones += Math.trunc((bit * PROBABILITY_SCALE - model.ones) / model.seen);
    if (context) models.set(context, model);
    return bit;
  };
  return (kind, value = 0) => {
    const digits = (value + 1).toString(2);
    let length = 1;
    while (
      length < MOST_BITS && codeInContext(`${kind} ${length}`, length < digits.length ? 1 : 0)
    ) {
      length++;
    }
    let result = 1;
    for (let place = 1; place < length; place++) {
      const context = place <= MODELLED_BITS ? `${kind} ${length} ${result}` : undefined;
      result = 2 * result + codeInContext(context, digits[place] === "1" ? 1 : 0);
    }
    return result - 1;
  };
}
