/**
 * The CPC firmware's tape format. A file is cut into blocks of 2K, and each block is a header
 * record and a data record. A record is a sync byte and segments of 256 bytes, each with a CRC.
 */

import { ascii, asciiBytes, concatBytes, setWord, wordAt } from "../../bytes.ts";
import type { FileHeader } from "../amsdos_header.ts";
import { crc16 } from "../crc16.ts";
import type { Head } from "./head.ts";
import { RecordReader } from "./record_reader.ts";
import type { RecordHeader } from "./recorder.ts";
import type { TurboBlock } from "./tzx.ts";

export const HEADER_SYNC = 0x2c;
export const DATA_SYNC = 0x16;
export const HEADER_BYTES = 64;
export const BLOCK_BYTES = 0x800;
export const NAME_BYTES = 16;

/** The fields of a header, after the name. */
export const enum Field {
  Block = 16,
  IsLast,
  Type,
  BlockLength,
  Address = 21,
  IsFirst = 23,
  FileLength,
  Entry = 26,
}

/** The firmware's numbers for "Read error a" and the rest. */
export const enum Fault {
  None,
  NoSignal,
  Crc,
  Mismatch,
}

const SEGMENT_BYTES = 256;
const SHORTEST_ONE = 1.5;
/** The length of each of a zero bit's two pulses at 1,000 baud, the firmware's safe speed. */
const ZERO_TICKS = 1167;
const LEADER_PULSES = 4096;
const TRAILER = new Uint8Array(4).fill(0xff);
/** After a block, the motor stops, and the firmware allows it over two seconds to start again. */
const BLOCK_GAP_MS = 2500;
const RECORD_GAP_MS = 15;

function crcOf(segment: Uint8Array): number {
  return ~crc16(segment) & 0xffff;
}

export interface CpcRecord {
  /** The bytes that were read, up to any fault. */
  bytes: Uint8Array;
  fault: Fault;
}

/** Reads the next record that has this sync byte. Returns undefined if the tape ends first. */
export function readRecord(head: Head, sync: number, length: number): CpcRecord | undefined {
  const reader = new RecordReader(head, SHORTEST_ONE);
  do if (!reader.findRecord()) return undefined; while (reader.readByte() !== sync);
  const segments: Uint8Array[] = [];
  let fault = Fault.None;
  while (SEGMENT_BYTES * segments.length < length && !fault) {
    const bytes = reader.readBytes(SEGMENT_BYTES + 2);
    const segment = bytes.subarray(0, SEGMENT_BYTES);
    const [high, low] = bytes.subarray(SEGMENT_BYTES);
    segments.push(segment);
    if (low === undefined) fault = Fault.NoSignal;
    else if (crcOf(segment) !== (high << 8 | low)) fault = Fault.Crc;
  }
  return { bytes: concatBytes(segments).subarray(0, length), fault };
}

const KIND_NAMES = ["BASIC", "binary", "screen", "text"];

/** Normalises a name from a header or from the user, as the firmware does before comparing them. */
export function tidyName(name: string): string {
  // Only ASCII letters have a case.
  return name.slice(0, NAME_BYTES).replaceAll("\0", " ").replace(/ +$/, "")
    .replace(/[a-z]+/g, (letters) => letters.toUpperCase());
}

export function headerIn(record: Uint8Array): RecordHeader | undefined {
  if (record[0] !== HEADER_SYNC || record.length <= HEADER_BYTES) return undefined;
  const header = record.subarray(1, 1 + HEADER_BYTES);
  // Programs give this sync byte to records of their own too.
  const isValid = header[Field.Block] > 0 && wordAt(header, Field.BlockLength) <= BLOCK_BYTES &&
    [Field.IsFirst, Field.IsLast].every((field) => [0, 0xff].includes(header[field]));
  if (!isValid) return undefined;
  return {
    label: `${tidyName(ascii(header))} (${KIND_NAMES[header[Field.Type] >> 1 & 3]})`,
    isFirst: header[Field.IsFirst] !== 0,
    isLast: header[Field.IsLast] !== 0,
  };
}

export function recordBlock(sync: number, data: Uint8Array): TurboBlock {
  const pieces: Uint8Array[] = [Uint8Array.of(sync)];
  for (let at = 0; at < data.length; at += SEGMENT_BYTES) {
    const segment = new Uint8Array(SEGMENT_BYTES);
    segment.set(data.subarray(at, at + SEGMENT_BYTES));
    const crc = crcOf(segment);
    pieces.push(segment, Uint8Array.of(crc >> 8, crc));
  }
  return {
    leader: [2 * ZERO_TICKS, LEADER_PULSES],
    sync: [ZERO_TICKS, ZERO_TICKS],
    bitTicks: [ZERO_TICKS, 2 * ZERO_TICKS],
    bytes: concatBytes([...pieces, TRAILER]),
    pauseMs: sync === HEADER_SYNC ? RECORD_GAP_MS : BLOCK_GAP_MS,
  };
}

/** A file as SAVE would record it. */
export function fileBlocks(name: string, file: FileHeader, body: Uint8Array): TurboBlock[] {
  const blocks: TurboBlock[] = [];
  for (let at = 0; at < body.length; at += BLOCK_BYTES) {
    const data = body.subarray(at, at + BLOCK_BYTES);
    const header = new Uint8Array(HEADER_BYTES);
    header.set(asciiBytes(name.slice(0, NAME_BYTES)));
    header[Field.Block] = 1 + at / BLOCK_BYTES;
    header[Field.IsFirst] = at === 0 ? 0xff : 0;
    header[Field.IsLast] = at + BLOCK_BYTES >= body.length ? 0xff : 0;
    header[Field.Type] = file.type;
    setWord(header, Field.BlockLength, data.length);
    setWord(header, Field.Address, file.load + at);
    setWord(header, Field.FileLength, body.length);
    setWord(header, Field.Entry, file.entry);
    blocks.push(recordBlock(HEADER_SYNC, header), recordBlock(DATA_SYNC, data));
  }
  return blocks;
}
