/** The CP/M file system in the three layouts that AMSDOS knows. */

import { ascii, concatBytes, hex } from "../bytes.ts";
import { InputError } from "../errors.ts";
import { packName } from "./amsdos_header.ts";
import { encodeDsk } from "./dsk.ts";
import { Floppy, type Sector } from "./floppy.ts";

export const LAYOUTS = {
  data: { firstRecord: 0xc1, sectorsPerTrack: 9, reservedTracks: 0 },
  system: { firstRecord: 0x41, sectorsPerTrack: 9, reservedTracks: 2 },
  ibm: { firstRecord: 0x01, sectorsPerTrack: 8, reservedTracks: 1 },
};
export type DiscFormat = keyof typeof LAYOUTS;
export type Layout = typeof LAYOUTS.data;

export const TRACKS = 40;
const SECTOR_BYTES = 512;
export const RECORD_BYTES = 128;
const BLOCK_BYTES = 1024;
const DIRECTORY_BLOCKS = 2;
const EXTENT_BYTES = 16 * BLOCK_BYTES;

// The size of a directory entry, and the offsets of its fields.
const ENTRY_BYTES = 32;
const USER = 0;
const NAME = 1;
const READ_ONLY = 9;
const SYSTEM = 10;
const EXTENT = 12;
const RECORD_COUNT = 15;
const ALLOCATION = 16;

const ATTRIBUTE = 0x80;
const UNUSED = 0xe5;
export const END_OF_TEXT = 0x1a;

export interface FileInfo {
  /** "MAZE.BAS", or "MAZE." without an extension. */
  name: string;
  user: number;
  kilobytes: number;
  readOnly: boolean;
  /** Hidden from `CAT`. */
  system: boolean;
}

export class DiscFull extends InputError {
  constructor(readonly what: "disc" | "directory") {
    super(`the ${what} is full`);
  }
}

export function blankDisc(format: DiscFormat = "data"): Floppy {
  const { firstRecord, sectorsPerTrack } = LAYOUTS[format];
  // Amstrad's own formats put a sector between consecutive ones, to give the CPU time.
  const stride = format === "ibm" ? 1 : 5;
  const surfaces = Array.from({ length: TRACKS }, (_, cylinder) => [
    Array.from({ length: sectorsPerTrack }, (_, slot) => ({
      cylinder,
      head: 0,
      record: firstRecord + slot * stride % sectorsPerTrack,
      sizeCode: 2,
      data: new Uint8Array(SECTOR_BYTES).fill(UNUSED),
    })),
  ]);
  return new Floppy(surfaces, encodeDsk);
}

/**
 * Finds a disc's format from the top bits of its sector numbers. AMSDOS uses the first sector that
 * it meets, and this uses the majority.
 */
function formatOf(floppy: Floppy): DiscFormat {
  const track = floppy.track(0, 0);
  const most = (bits: number): boolean =>
    track.filter(({ record }) => (record & 0xc0) === bits).length * 2 >= track.length;
  return most(0xc0) ? "data" : most(0x40) ? "system" : "ibm";
}

function nameOf(entry: Uint8Array): string {
  const text = ascii(entry.subarray(NAME, EXTENT).map((byte) => byte & ~ATTRIBUTE));
  return `${text.slice(0, 8).trimEnd()}.${text.slice(8).trimEnd()}`;
}

function blocksOf(entry: Uint8Array): number[] {
  return [...entry.subarray(ALLOCATION)].filter((block) => block !== 0);
}

function contentOf(entry: Uint8Array): [blocks: number[], length: number] {
  return [blocksOf(entry), entry[RECORD_COUNT] * RECORD_BYTES];
}

function entriesOf(directory: Uint8Array): Uint8Array[] {
  return Array.from(
    { length: directory.length / ENTRY_BYTES },
    (_, index) => directory.subarray(index * ENTRY_BYTES, (index + 1) * ENTRY_BYTES),
  );
}

function inUse(entry: Uint8Array): boolean {
  return entry[USER] !== UNUSED;
}

/**
 * Reads and writes files by their upper-case names. Nothing is cached, so a disc controller may
 * share the disc. Every method throws an `InputError` if a sector that it needs is missing.
 */
export class Amsdos {
  /** The CP/M user number whose files are read and written. */
  user = 0;
  /**
   * A layout that a program has set, which is used in place of the one that the disc seems to have.
   */
  ownLayout: Layout | undefined;

  constructor(readonly floppy: Floppy) {}

  get format(): DiscFormat {
    return formatOf(this.floppy);
  }

  get #layout(): Layout {
    return this.ownLayout ?? LAYOUTS[this.format];
  }

  /** Lists the files of all users, sorted by name. */
  files(): FileInfo[] {
    return this.filesInDirectoryOrder().sort((a, b) => a.name < b.name ? -1 : +(a.name > b.name));
  }

  filesInDirectoryOrder(): FileInfo[] {
    const entries = entriesOf(this.#directory()).filter(inUse);
    return entries.filter((entry) => entry[EXTENT] === 0).map((first) => {
      const name = nameOf(first);
      return {
        name,
        user: first[USER],
        kilobytes: this.#extents(entries, name, first[USER]).flatMap(blocksOf).length,
        readOnly: first[READ_ONLY] >= ATTRIBUTE,
        system: first[SYSTEM] >= ATTRIBUTE,
      };
    });
  }

  freeKilobytes(): number {
    return this.#freeBlocks(entriesOf(this.#directory())).length;
  }

  /** Reads a file as whole 128-byte records, with its header if it has one. */
  read(name: string): Uint8Array | undefined {
    const pieces = this.#chain(name).map((entry) => this.#readBlocks(...contentOf(entry)));
    return pieces.length ? concatBytes(pieces) : undefined;
  }

  sectorsOf(name: string): Sector[] {
    return this.#chain(name).flatMap((entry) => this.#sectors(...contentOf(entry)));
  }

  /** Replaces any file of that name. If it throws, the disc is as it was. */
  write(name: string, bytes: Uint8Array): void {
    const directory = this.#directory();
    const entries = entriesOf(directory);
    for (const entry of this.#extents(entries, name)) entry[USER] = UNUSED;
    const blocks = this.#freeBlocks(entries).slice(0, Math.ceil(bytes.length / BLOCK_BYTES));
    if (blocks.length * BLOCK_BYTES < bytes.length) throw new DiscFull("disc");
    for (let extent = 0; extent === 0 || extent * EXTENT_BYTES < bytes.length; extent++) {
      const entry = entries.find((entry) => !inUse(entry));
      if (!entry) throw new DiscFull("directory");
      const length = Math.min(bytes.length - extent * EXTENT_BYTES, EXTENT_BYTES);
      entry.fill(0);
      entry.set([this.user, ...packName(name), extent]);
      entry[RECORD_COUNT] = Math.ceil(length / RECORD_BYTES);
      entry.set(blocks.slice(extent * 16, extent * 16 + 16), ALLOCATION);
    }
    const padded = new Uint8Array(blocks.length * BLOCK_BYTES).fill(END_OF_TEXT);
    padded.set(bytes);
    this.#writeBlocks(blocks, padded);
    this.#writeDirectory(directory);
  }

  /** Returns false if there is no such file. */
  erase(name: string): boolean {
    return this.#edit(name, (entry) => entry[USER] = UNUSED);
  }

  /** Returns false if there is no such file. The caller must check that `to` is not in use. */
  rename(from: string, to: string): boolean {
    return this.#edit(from, (entry) => entry.set(packName(to), NAME));
  }

  #edit(name: string, change: (entry: Uint8Array) => void): boolean {
    const directory = this.#directory();
    const extents = this.#extents(entriesOf(directory), name);
    extents.forEach(change);
    if (extents.length) this.#writeDirectory(directory);
    return extents.length > 0;
  }

  /** A file's extents in order, up to the first that is missing. */
  #chain(name: string): Uint8Array[] {
    const extents = this.#extents(entriesOf(this.#directory()), name);
    const chain: Uint8Array[] = [];
    for (;;) {
      const entry = extents.find((entry) => entry[EXTENT] === chain.length);
      if (!entry) return chain;
      chain.push(entry);
    }
  }

  #extents(entries: Uint8Array[], name: string, user = this.user): Uint8Array[] {
    return entries.filter((entry) => entry[USER] === user && nameOf(entry) === name);
  }

  #freeBlocks(entries: Uint8Array[]): number[] {
    const { sectorsPerTrack, reservedTracks } = this.#layout;
    const length = Math.floor((TRACKS - reservedTracks) * sectorsPerTrack / 2);
    const used = new Set(entries.filter(inUse).flatMap(blocksOf));
    return Array.from({ length }, (_, block) => block)
      .filter((block) => block >= DIRECTORY_BLOCKS && !used.has(block));
  }

  #directory(): Uint8Array {
    return this.#readBlocks([0, 1], DIRECTORY_BLOCKS * BLOCK_BYTES);
  }

  #writeDirectory(directory: Uint8Array): void {
    this.#writeBlocks([0, 1], directory);
  }

  #readBlocks(blocks: number[], length: number): Uint8Array {
    const bytes = new Uint8Array(blocks.length * BLOCK_BYTES);
    this.#sectors(blocks, length).forEach(({ data }, index) => {
      bytes.set(data.subarray(0, SECTOR_BYTES), index * SECTOR_BYTES);
    });
    return bytes.subarray(0, length);
  }

  #writeBlocks(blocks: number[], bytes: Uint8Array): void {
    this.#sectors(blocks, bytes.length).forEach((sector, index) => {
      this.floppy.write(sector, bytes.subarray(index * SECTOR_BYTES, (index + 1) * SECTOR_BYTES));
    });
  }

  /** The sectors that hold the first `length` bytes of the blocks. */
  #sectors(blocks: number[], length: number): Sector[] {
    const { firstRecord, sectorsPerTrack, reservedTracks } = this.#layout;
    const indices = blocks.flatMap((block) => [block * 2, block * 2 + 1]);
    return indices.slice(0, Math.ceil(length / SECTOR_BYTES)).map((index) => {
      const track = reservedTracks + Math.floor(index / sectorsPerTrack);
      const record = firstRecord + index % sectorsPerTrack;
      const sector = this.floppy.sector(track, 0, record);
      if (sector) return sector;
      const number = hex(record, 1);
      throw new InputError(`the disc has no sector &${number} on track ${track}`);
    });
  }
}
