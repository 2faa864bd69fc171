/** The CPCEMU disc image and its extended form. */

import { ascii, asciiBytes, concatBytes, setWord, wordAt } from "../bytes.ts";
import { InputError } from "../errors.ts";
import { Floppy, MAX_CYLINDERS, type Sector, sectorLength, type Track } from "./floppy.ts";

const STANDARD_SIGNATURE = "MV - CPCEMU Disk-File\r\nDisk-Info\r\n";
const EXTENDED_SIGNATURE = "EXTENDED CPC DSK File\r\nDisk-Info\r\n";
const TRACK_SIGNATURE = "Track-Info\r\n";

const BLOCK = 256;
const MAX_TRACK_BYTES = 255 * BLOCK;

// Offsets in the disc information block.
const CYLINDER_COUNT = 0x30;
const SIDE_COUNT = 0x31;
const TRACK_SIZE = 0x32;
const TRACK_SIZE_TABLE = 0x34;

// Offsets in a track information block.
const TRACK_NUMBER = 0x10;
const SECTOR_SIZE_CODE = 0x14;
const SECTOR_COUNT = 0x15;
const SECTOR_LIST = 0x18;
const SECTOR_INFO_BYTES = 8;

const GAP3 = 0x4e;
const FILLER = 0xe5;

// An image records a sector's faults as the uPD765 reported them in ST1 and ST2.
const DATA_ERROR = 0x20;
const MISSING_MARK = 0x01;
const CONTROL_MARK = 0x40;

/** Tools agree only on the first eight letters of a signature, and not on their case. */
function startsLike(bytes: Uint8Array, signature: string): boolean {
  return ascii(bytes.subarray(0, 8)).toUpperCase() === signature.slice(0, 8).toUpperCase();
}

export function isDsk(bytes: Uint8Array): boolean {
  return startsLike(bytes, STANDARD_SIGNATURE) || startsLike(bytes, EXTENDED_SIGNATURE);
}

/** Parses an image into a disc that shares no memory with `bytes`. */
export function parseDsk(bytes: Uint8Array): Floppy {
  if (!isDsk(bytes)) throw new InputError("this is not a DSK image");
  if (bytes.length <= BLOCK) throw new InputError("the disc image is cut short: it has no tracks");
  const original = new Uint8Array(bytes);
  const extended = startsLike(bytes, EXTENDED_SIGNATURE);
  const cylinders = bytes[CYLINDER_COUNT];
  const sides = sidesOf(bytes);
  if (cylinders < 1 || cylinders > MAX_CYLINDERS || sides < 1 || sides > 2) {
    throw new InputError(`the disc image claims ${cylinders} tracks on ${sides} sides`);
  }
  let offset = BLOCK;
  const surfaces = Array.from({ length: cylinders }, (_, cylinder) => {
    return Array.from({ length: sides }, (_, side) => {
      const size = trackSizeOf(bytes, cylinder * sides + side);
      const block = original.subarray(offset, offset += size);
      return parseTrack(block, size, extended, cylinder);
    });
  });
  if (surfaces.flat(2).length === 0) throw new InputError("the disc image has no sectors");
  return new Floppy(
    surfaces,
    (floppy) => floppy.isWritten ? encodeDsk(floppy, extended) : original.slice(),
  );
}

/**
 * Returns the first track that the image lists but does not contain. That alone is not an error,
 * since some tools leave out empty tracks at the end.
 */
export function firstMissingTrack(bytes: Uint8Array): number | undefined {
  const sides = sidesOf(bytes);
  for (let track = 0, offset = BLOCK; track < bytes[CYLINDER_COUNT] * sides; track++) {
    const size = trackSizeOf(bytes, track);
    if (size > 0 && offset >= bytes.length) return Math.floor(track / sides);
    offset += size;
  }
}

/** Some tools keep flags in the top bits. */
function sidesOf(bytes: Uint8Array): number {
  return bytes[SIDE_COUNT] & 0x0f;
}

function trackSizeOf(bytes: Uint8Array, track: number): number {
  const isExtended = startsLike(bytes, EXTENDED_SIGNATURE);
  return isExtended ? bytes[TRACK_SIZE_TABLE + track] * BLOCK : wordAt(bytes, TRACK_SIZE);
}

function parseTrack(block: Uint8Array, size: number, extended: boolean, cylinder: number): Track {
  // Tracks that were never formatted may be left out or left blank.
  if (block.every((byte) => byte === block[0])) return [];
  const cutShort = (): InputError =>
    new InputError(`the disc image is cut short in track ${cylinder}`);
  if (block.length < SECTOR_LIST) throw cutShort();
  if (!startsLike(block, TRACK_SIGNATURE)) {
    throw new InputError(`track ${cylinder} of the disc image is damaged`);
  }
  const infos = Array.from({ length: block[SECTOR_COUNT] }, (_, index) => {
    const start = SECTOR_LIST + index * SECTOR_INFO_BYTES;
    return block.subarray(start, start + SECTOR_INFO_BYTES);
  });
  if (infos.some((info) => info.length < SECTOR_INFO_BYTES)) throw cutShort();
  // Early writers of extended images left every length at zero.
  const hasLengths = extended && infos.some((info) => wordAt(info, 6) > 0);
  let offset = trackHeaderBytes(infos.length);
  return infos.map((info): Sector => {
    const [cylinder, head, record, sizeCode, st1, st2] = info;
    const stored = hasLengths ? wordAt(info, 6) : sectorLength(block[SECTOR_SIZE_CODE]);
    const length = hasLengths ? stored : Math.min(stored, sectorLength(sizeCode));
    if (offset + length > block.length && block.length < size) throw cutShort();
    const data = block.slice(offset, offset + length);
    offset += stored;
    const deleted = (st2 & CONTROL_MARK) !== 0;
    return { cylinder, head, record, sizeCode, data, deleted, fault: faultOf(st1, st2) };
  });
}

function faultOf(st1: number, st2: number): Sector["fault"] {
  if (st2 & DATA_ERROR) return "data-crc";
  if (st1 & DATA_ERROR) return "id-crc";
  return st2 & MISSING_MARK ? "no-data" : undefined;
}

function statusOf({ fault, deleted }: Sector): [st1: number, st2: number] {
  const missing = fault === "no-data" ? MISSING_MARK : 0;
  const st1 = fault && !missing ? DATA_ERROR : missing;
  const st2 = fault === "data-crc" ? DATA_ERROR : missing;
  return [st1, st2 | (deleted ? CONTROL_MARK : 0)];
}

function wholeBlocks(length: number): number {
  return Math.ceil(length / BLOCK) * BLOCK;
}

function trackHeaderBytes(sectors: number): number {
  return wholeBlocks(SECTOR_LIST + sectors * SECTOR_INFO_BYTES);
}

/** A standard image becomes an extended one if it can no longer describe the disc. */
export function encodeDsk(floppy: Floppy, preferExtended = false): Uint8Array {
  const { cylinders, sides } = floppy;
  const tracks = Array.from(
    { length: cylinders * sides },
    (_, index) => floppy.track(Math.floor(index / sides), index % sides),
  );
  const extended = preferExtended || !tracks.every(fitsStandardImage);
  const blocks = tracks.map((track, index) => {
    if (extended && track.length === 0) return new Uint8Array();
    return encodeTrack(track, Math.floor(index / sides), index % sides, extended);
  });
  const header = new Uint8Array(BLOCK);
  header.set(asciiBytes((extended ? EXTENDED_SIGNATURE : STANDARD_SIGNATURE) + "Inlay"));
  header.set([cylinders, sides], CYLINDER_COUNT);
  if (extended) {
    header.set(blocks.map((block) => block.length / BLOCK), TRACK_SIZE_TABLE);
    return concatBytes([header, ...blocks]);
  }
  const size = Math.max(...blocks.map((block) => block.length));
  setWord(header, TRACK_SIZE, size);
  const padded = blocks.flatMap((block) => [block, new Uint8Array(size - block.length)]);
  return concatBytes([header, ...padded]);
}

function fitsStandardImage(track: Track): boolean {
  return track.every(({ sizeCode, data }) => {
    return sizeCode === track[0].sizeCode && data.length === sectorLength(sizeCode);
  });
}

function encodeTrack(track: Track, cylinder: number, side: number, extended: boolean): Uint8Array {
  const block = new Uint8Array(MAX_TRACK_BYTES);
  block.set(asciiBytes(TRACK_SIGNATURE));
  block.set([cylinder, side], TRACK_NUMBER);
  block.set([track[0]?.sizeCode ?? 2, track.length, GAP3, FILLER], SECTOR_SIZE_CODE);
  let offset = trackHeaderBytes(track.length);
  track.forEach((sector, index) => {
    const info = SECTOR_LIST + index * SECTOR_INFO_BYTES;
    // No real track is long enough to be cut here.
    const data = sector.data.subarray(0, MAX_TRACK_BYTES - offset);
    block.set([sector.cylinder, sector.head, sector.record, sector.sizeCode], info);
    block.set(statusOf(sector), info + 4);
    if (extended) setWord(block, info + 6, data.length);
    block.set(data, offset);
    offset += data.length;
  });
  return block.slice(0, wholeBlocks(offset));
}
