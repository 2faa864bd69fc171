/** The 128 bytes that AMSDOS puts before every file except plain text. */

import { asciiBytes, concatBytes, setWord, wordAt } from "../bytes.ts";

export const HEADER_BYTES = 128;

/** Bit 0 of a file's type marks it as protected; bits 1 to 3 are its kind. */
export const TYPE_BASIC = 0;
export const TYPE_PROTECTED_BASIC = 1;
export const TYPE_BINARY = 2;

const NAME = 1;
const TYPE = 18;
const LOAD_ADDRESS = 21;
const LOGICAL_LENGTH = 24;
const ENTRY_ADDRESS = 26;
const REAL_LENGTH = 64;
const CHECKSUM = 67;

export interface FileHeader {
  type: number;
  load: number;
  entry: number;
}

export interface HeadedFile extends FileHeader {
  length: number;
  /** Shorter than `length` if the file is cut short. */
  body: Uint8Array;
}

function checksumOf(header: Uint8Array): number {
  return header.subarray(0, CHECKSUM).reduce((sum, byte) => sum + byte, 0);
}

/**
 * Returns undefined if the file has no header. Only the checksum tells a header from plain text.
 */
export function readHeader(file: Uint8Array): HeadedFile | undefined {
  if (file.length < HEADER_BYTES) return undefined;
  const checksum = checksumOf(file);
  if (checksum === 0 || checksum !== wordAt(file, CHECKSUM)) return undefined;
  const length = wordAt(file, REAL_LENGTH) || wordAt(file, LOGICAL_LENGTH);
  return {
    type: file[TYPE],
    load: wordAt(file, LOAD_ADDRESS),
    entry: wordAt(file, ENTRY_ADDRESS),
    length,
    body: file.subarray(HEADER_BYTES, HEADER_BYTES + length),
  };
}

/** "MAZE.BAS" as the eleven bytes that a directory entry or a header holds. */
export function packName(name: string): Uint8Array {
  const [stem, extension = ""] = name.split(".");
  return asciiBytes(stem.padEnd(8).slice(0, 8) + extension.padEnd(3).slice(0, 3));
}

export function withHeader(name: string, fields: FileHeader, body: Uint8Array): Uint8Array {
  const header = new Uint8Array(HEADER_BYTES);
  header.set(packName(name), NAME);
  header[TYPE] = fields.type;
  setWord(header, LOAD_ADDRESS, fields.load);
  setWord(header, LOGICAL_LENGTH, body.length);
  setWord(header, ENTRY_ADDRESS, fields.entry);
  setWord(header, REAL_LENGTH, body.length);
  setWord(header, CHECKSUM, checksumOf(header));
  return concatBytes([header, body]);
}
