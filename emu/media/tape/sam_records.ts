/**
 * The SAM ROM's tape format. A file is a header record and a data record. A record is a flag, its
 * bytes, and a byte that makes their parity even. The ZX Spectrum's differs only in its header.
 */

import { ascii, concatBytes, wordAt } from "../../bytes.ts";
import type { SamFile } from "../samdos.ts";
import {
  Entry,
  ENTRY_BYTES,
  type FileInfo,
  FileType,
  makeEntry,
  NAME_BYTES,
  readEntry,
} from "../samdos_entry.ts";
import type { Head } from "./head.ts";
import { NO_BYTE, RecordReader } from "./record_reader.ts";
import type { RecordHeader } from "./recorder.ts";

export const SPECTRUM_HEADER_FLAG = 0;
export const HEADER_FLAG = 1;
export const DATA_FLAG = 0xff;
export const HEADER_BYTES = 80;
export const SPECTRUM_HEADER_BYTES = 17;

const SHORTEST_ONE = 1.25;
/**
 * A header starts with a directory entry's type and name. The entry's last fields follow from here.
 */
const FLAGS = 15;
const ENTRY_FLAGS = Entry.TypeInfo - 1;
const TAIL_BYTES = Entry.Run + 3 - ENTRY_FLAGS;
const NAME_IS_SECRET = 1;

const SPECTRUM_CODE = 3;
const SPECTRUM_SCREEN = { start: 0x4000, end: 0x5b00 };

export interface SamRecord {
  flag: number;
  /** The bytes that were read, which are fewer than were asked for if the signal stopped. */
  bytes: Uint8Array;
  isValid: boolean;
}

/** `hidden` says that its name is not shown as it loads. */
export type TapeFile = FileInfo & { isSpectrum: boolean };

/**
 * Reads the next record, or returns undefined if the tape ends first. A record with an unwanted
 * flag is not read further. As in the ROM, a Spectrum's header counts as a header.
 */
export function readRecord(head: Head, wanted: number, length: number): SamRecord | undefined {
  const reader = new RecordReader(head, SHORTEST_ONE);
  if (!reader.findRecord()) return undefined;
  const flag = reader.readByte();
  if (flag === SPECTRUM_HEADER_FLAG && wanted === HEADER_FLAG) length = SPECTRUM_HEADER_BYTES;
  else if (flag !== wanted) return { flag, bytes: new Uint8Array(), isValid: false };
  const bytes = reader.readBytes(length);
  const parity = bytes.length < length ? NO_BYTE : reader.readByte();
  return { flag, bytes, isValid: parity === parityOf(flag, bytes) };
}

/** Reads on to the next valid header, skipping every other record. */
export function readHeader(head: Head): TapeFile | undefined {
  for (let record; (record = readRecord(head, HEADER_FLAG, HEADER_BYTES));) {
    const { flag, bytes, isValid } = record;
    // Data that is too fast for its leader reads as zeros, whose parity is right.
    if (isValid && bytes.some(Boolean)) {
      return flag === HEADER_FLAG ? samFile(bytes) : spectrumFile(bytes);
    }
  }
}

export function headerIn(record: Uint8Array): RecordHeader | undefined {
  // After the flag and the header come the parity, and at times a stray byte or two.
  const spareBytes = record.length - 1 - HEADER_BYTES;
  if (record[0] !== HEADER_FLAG || spareBytes < 1 || spareBytes > 3) return undefined;
  const name = ascii(record.subarray(1 + Entry.Name, 1 + Entry.Name + NAME_BYTES)).trimEnd();
  // The ROM compares names without regard to case.
  const label = `${name.replace(/[a-z]/g, (letter) => letter.toUpperCase())} (type ${record[1]})`;
  return { label, isFirst: true, isLast: true };
}

function samFile(header: Uint8Array): TapeFile {
  const entry = new Uint8Array(ENTRY_BYTES);
  entry.set(header.subarray(0, Entry.Name + NAME_BYTES));
  entry.set(header.subarray(FLAGS, FLAGS + TAIL_BYTES), ENTRY_FLAGS);
  const hidden = (header[FLAGS] & NAME_IS_SECRET) !== 0;
  return { ...readEntry(entry, 0), hidden, isSpectrum: false };
}

/**
 * Reads a Spectrum's header. A SAM can use only code files, so the others keep their types, 0 to 2.
 */
function spectrumFile(header: Uint8Array): TapeFile {
  const [length, start] = [wordAt(header, 11), wordAt(header, 13)];
  const isScreen = start >= SPECTRUM_SCREEN.start && start < SPECTRUM_SCREEN.end;
  const codeType = isScreen ? FileType.Screen : FileType.Code;
  const type = header[0] === SPECTRUM_CODE ? codeType : header[0];
  const file = samFile(header.subarray(0, Entry.Name + NAME_BYTES));
  return { ...file, type, start, length, run: undefined, isSpectrum: true };
}

/** The two records that SAVE would make. */
export function fileRecords(file: SamFile): Uint8Array[] {
  const entry = makeEntry(file, file.body.length);
  const header = new Uint8Array(HEADER_BYTES).fill(0x20, 0, FLAGS);
  header.set(entry.subarray(0, Entry.Name + NAME_BYTES));
  header.set(entry.subarray(ENTRY_FLAGS, ENTRY_FLAGS + TAIL_BYTES), FLAGS);
  return [recordOf(HEADER_FLAG, header), recordOf(DATA_FLAG, file.body)];
}

export function recordOf(flag: number, bytes: Uint8Array): Uint8Array {
  return concatBytes([Uint8Array.of(flag), bytes, Uint8Array.of(parityOf(flag, bytes))]);
}

function parityOf(flag: number, bytes: Uint8Array): number {
  return bytes.reduce((parity, byte) => parity ^ byte, flag);
}
