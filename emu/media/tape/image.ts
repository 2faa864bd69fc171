/** Recognises a tape image by its content, and converts it to a signal. */

import { wordAt } from "../../bytes.ts";
import { InputError } from "../../errors.ts";
import * as Cpc from "./cpc_records.ts";
import * as Sam from "./sam_records.ts";
import { Recording, type Signal } from "./signal.ts";
import { splitTap } from "./tap.ts";
import { playTurbo, playTzx, standardBlock } from "./tzx.ts";
import { isTzx } from "./tzx_blocks.ts";

/**
 * Silence at the start, like a cassette's clear leader. Some images leave the motor no time to
 * start.
 */
const LEAD_IN_MS = 3000;
/** The part of a CPC's header that the firmware uses, and its sync byte. */
const CPC_TAP_HEADER_BYTES = 29;
const FLAG_AND_PARITY = 2;

/**
 * A TAP has no signature, so it is recognised by its first header record. The CPC's has no
 * checksum.
 */
function kindOfTap(bytes: Uint8Array): "cpc" | "standard" | undefined {
  const length = wordAt(bytes, 0);
  const record = bytes.subarray(2, 2 + length);
  if (record.length < length) return undefined;
  const [flag] = record;
  if (flag === Cpc.HEADER_SYNC && length === CPC_TAP_HEADER_BYTES) {
    return bytes[length + 4] === Cpc.DATA_SYNC ? "cpc" : undefined;
  }
  const headerBytes = [Sam.SPECTRUM_HEADER_BYTES, Sam.HEADER_BYTES][flag];
  // Some tools keep the stray byte that a SAM records after the parity.
  if (![0, 1].includes(length - headerBytes - FLAG_AND_PARITY)) return undefined;
  const parity = Sam.recordOf(flag, record.subarray(1, 1 + headerBytes)).at(-1);
  return record[1 + headerBytes] === parity ? "standard" : undefined;
}

export function isTape(bytes: Uint8Array): boolean {
  return isTzx(bytes) || kindOfTap(bytes) !== undefined;
}

/** Converts a tape image to a signal. Throws `InputError`. */
export function parseTape(image: Uint8Array): Signal {
  if (!isTape(image)) throw new InputError("this is not a CDT, TZX or TAP tape");
  const tape = new Recording();
  tape.pause(LEAD_IN_MS);
  if (isTzx(image)) playTzx(image, tape);
  else {
    const isCpc = kindOfTap(image) === "cpc";
    for (const record of splitTap(image)) {
      const block = isCpc ? Cpc.recordBlock(record[0], record.subarray(1)) : standardBlock(record);
      playTurbo(block, tape);
    }
  }
  return tape.finish();
}
