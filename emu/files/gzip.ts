/**
 * Unpacks gzip with a library, because the browser refuses a file with several members or with zero
 * padding.
 */

import { Gunzip } from "fflate";
import { concatBytes } from "../bytes.ts";
import { crc32 } from "../crc32.ts";
import { InputError } from "../errors.ts";

/**
 * Input is fed in small steps, so that a decompression bomb is caught before it has expanded far.
 */
const STEP_BYTES = 0x1000;
/** Each member ends with the CRC-32 and the length of what it holds. */
const TRAILER_BYTES = 8;

/** `count` is told the length of each piece as it is unpacked, and may throw to stop there. */
export function gunzip(packed: Uint8Array, count: (bytes: number) => void): Uint8Array {
  const members: Uint8Array[] = [];
  let pieces: Uint8Array[] = [];
  // The library does not check a member against its trailer.
  const closeMember = (possibleEnds: number[]): void => {
    const member = concatBytes(pieces);
    const checksum = crc32(member);
    const view = new DataView(packed.buffer, packed.byteOffset, packed.length);
    const isItsEnd = (end: number): boolean =>
      end >= TRAILER_BYTES && end <= packed.length &&
      view.getUint32(end - TRAILER_BYTES, true) === checksum &&
      view.getUint32(end - TRAILER_BYTES / 2, true) === member.length;
    if (!possibleEnds.some(isItsEnd)) throw new InputError("the gzip file is damaged or cut short");
    members.push(member);
    pieces = [];
  };
  const stream = new Gunzip((piece) => {
    count(piece.length);
    pieces.push(piece);
  });
  stream.onmember = (start) => closeMember([start]);
  try {
    for (let at = 0; at < packed.length; at += STEP_BYTES) {
      stream.push(packed.subarray(at, at + STEP_BYTES));
    }
  } catch (error) {
    // The library throws on padding as well as on damage. Checking the last trailer, below, tells
    // them apart.
    if (error instanceof InputError) throw error;
  }
  // The trailer may itself end in zeros, so each possible end is tried. An empty member has one
  // more zero.
  const lastUsed = packed.findLastIndex((byte) => byte !== 0);
  closeMember(Array.from({ length: TRAILER_BYTES + 2 }, (_, zeros) => lastUsed + 1 + zeros));
  return concatBytes(members);
}
