/** Plays the blocks of a TZX image onto a recording. */

import { Unzlib } from "fflate";
import { concatBytes, hex, wordAt } from "../../bytes.ts";
import { InputError } from "../../errors.ts";
import { bitAt, type BitTicks, type Recording, TICKS_PER_SECOND } from "./signal.ts";
import { type Block, Id, numberAt, splitBlocks } from "./tzx_blocks.ts";
import { inPlayingOrder } from "./tzx_order.ts";

/** A leader, two sync pulses, data and a gap: the form that every ROM here writes. */
export interface TurboBlock {
  leader: readonly [ticks: number, pulses: number];
  sync: readonly [first: number, second: number];
  bitTicks: BitTicks;
  bytes: Uint8Array;
  pauseMs: number;
}

const GENERALISED_FIELD_BYTES = 14;
const CSW_DEFLATED = 2;
const MAX_CSW_BYTES = 8 << 20;
const INFLATE_STEP = 0x1000;
/**
 * The limit on a tape's bytes once its loops are unrolled. It also ends loops that record no
 * signal.
 */
const MAX_PLAYED_BYTES = 16 << 20;

export function playTzx(image: Uint8Array, tape: Recording): void {
  const blocks = inPlayingOrder(splitBlocks(image));
  if (blocks.reduce((sum, { body }) => sum + body.length, 0) > MAX_PLAYED_BYTES) {
    throw new InputError("the tape's loops make it longer than any cassette");
  }
  for (const block of blocks) playBlock(block, tape);
}

/** The ZX Spectrum's timings, which the SAM's ROM reads too. A header has the longer leader. */
export function standardBlock(bytes: Uint8Array, pauseMs = 1000): TurboBlock {
  const leader = [2168, bytes[0] < 0x80 ? 8063 : 3223] as const;
  return { leader, sync: [667, 735], bitTicks: [855, 1710], bytes, pauseMs };
}

export function playTurbo(block: TurboBlock, tape: Recording, bits?: number): void {
  tape.tone(...block.leader);
  for (const ticks of block.sync) tape.pulse(ticks);
  tape.data(block.bytes, block.bitTicks, bits);
  tape.pause(block.pauseMs);
}

/** Reads a block of the type `Id.Turbo`. */
export function turboBlockOf({ fields, body }: Block): TurboBlock {
  const word = (at: number): number => wordAt(fields, at);
  return {
    leader: [word(0), word(10)],
    sync: [word(2), word(4)],
    bitTicks: [word(6), word(8)],
    bytes: body,
    pauseMs: word(13),
  };
}

function playBlock(block: Block, tape: Recording): void {
  const { id, fields, body } = block;
  const word = (at: number): number => wordAt(fields, at);
  /** A field gives how many bits of the last byte are used. */
  const bits = (at: number): number => 8 * body.length - 8 + Math.min(fields[at] || 8, 8);
  switch (id) {
    case Id.Standard:
      return playTurbo(standardBlock(body, word(0)), tape);
    case Id.Turbo:
      return playTurbo(turboBlockOf(block), tape, bits(12));
    case Id.Tone:
      return tape.tone(word(0), word(2));
    case Id.Pulses:
      for (let at = 0; at < body.length; at += 2) tape.pulse(wordAt(body, at));
      return;
    case Id.Data:
      tape.data(body, [word(0), word(2)], bits(4));
      return tape.pause(word(5));
    case Id.Samples:
      playSamples(body, bits(4), word(0), tape);
      return tape.pause(word(2));
    case Id.Csw:
      playCsw(body, tape);
      return tape.pause(numberAt(body, 0, 2));
    case Id.Generalised:
      playGeneralised(body, tape);
      return tape.pause(numberAt(body, 0, 2));
    // A pause of zero asks for the tape to be stopped, which the deck does for itself.
    case Id.Pause:
      return tape.pause(word(0));
    case Id.Level:
      tape.high = body[0] === 1;
      return;
    case Id.C64Rom:
    case Id.C64Turbo:
    case Id.KansasCity:
      throw new InputError(`this is a tape for another computer (block type ${hex(id, 2)})`);
  }
}

function playSamples(samples: Uint8Array, count: number, ticks: number, tape: Recording): void {
  for (let start = 0, end = 0; start < count; start = end) {
    const level = bitAt(samples, start);
    while (end < count && bitAt(samples, end) === level) end++;
    tape.high = level === 1;
    tape.hold((end - start) * ticks);
  }
}

/**
 * Each byte is a pulse's length in samples. A zero means that the length is in the next four bytes.
 */
function playCsw(body: Uint8Array, tape: Recording): void {
  const rate = numberAt(body, 2, 3);
  if (rate === 0) throw damaged();
  const runs = body[5] === CSW_DEFLATED ? inflate(body.subarray(10)) : body.subarray(10);
  for (let at = 0; at < runs.length; at++) {
    const samples = runs[at] || numberAt(runs, (at += 4) - 3, 4);
    tape.pulse(Math.round(samples * TICKS_PER_SECOND / rate));
  }
  // A recording leaves the level as it last was.
  if (runs.length > 0) tape.high = !tape.high;
}

/** Inflates in steps, so that data which expands without limit is refused early. */
function inflate(packed: Uint8Array): Uint8Array {
  const pieces: Uint8Array[] = [];
  let length = 0;
  let isWhole = false;
  const stream = new Unzlib((piece, isLast) => {
    isWhole = isLast;
    pieces.push(piece);
    length += piece.length;
  });
  for (let at = 0; at < packed.length; at += INFLATE_STEP) {
    try {
      stream.push(packed.subarray(at, at + INFLATE_STEP), at + INFLATE_STEP >= packed.length);
    } catch (cause) {
      throw damaged(cause);
    }
    if (length > MAX_CSW_BYTES) throw new InputError("the tape holds more than any cassette");
  }
  if (!isWhole || length === 0) throw damaged();
  return concatBytes(pieces);
}

/**
 * A generalised block has two alphabets of short waveforms: one for leader and sync, and one for
 * data.
 */
function playGeneralised(body: Uint8Array, tape: Recording): void {
  let at = 0;
  const take = (bytes: number): Uint8Array => {
    if (at + bytes > body.length) throw damaged();
    return body.subarray(at, at += bytes);
  };
  const takeAlphabet = (field: number): Uint8Array[] =>
    Array.from({ length: body[field + 1] || 256 }, () => take(1 + 2 * body[field]));

  const runs = numberAt(take(GENERALISED_FIELD_BYTES), 2, 4);
  const leaders = runs > 0 ? takeAlphabet(6) : [];
  for (let run = 0; run < runs; run++) {
    const entry = take(3);
    for (let left = wordAt(entry, 1); left > 0; left--) playSymbol(leaders[entry[0]], tape);
  }

  const count = numberAt(body, 8, 4);
  if (count === 0) return;
  const symbols = takeAlphabet(12);
  const width = 32 - Math.clz32(symbols.length - 1);
  const stream = take(Math.ceil(count * width / 8));
  for (let bit = 0, left = count; left > 0; left--) {
    let code = 0;
    for (let digit = 0; digit < width; digit++) code = code << 1 | bitAt(stream, bit++);
    playSymbol(symbols[code], tape);
  }
}

/**
 * Plays a symbol. Its first byte says whether it starts with an edge, with none, low or high. A
 * pulse of zero ends it.
 */
function playSymbol(symbol: Uint8Array | undefined, tape: Recording): void {
  if (!symbol) throw damaged();
  tape.high = [tape.high, !tape.high, false, true][symbol[0] & 3];
  // An empty symbol still counts towards the limit on pulses, or a billion of them would take
  // minutes.
  if (!wordAt(symbol, 1)) tape.hold(0);
  for (let at = 1; wordAt(symbol, at); at += 2) tape.pulse(wordAt(symbol, at));
}

function damaged(cause?: unknown): InputError {
  return new InputError("the tape has a damaged block", { cause });
}
