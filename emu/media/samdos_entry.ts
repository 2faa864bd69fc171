/** A file's 256-byte entry in a SAMDOS directory, and the 9-byte header that repeats part of it. */

import { ascii, asciiBytes, wordAt } from "../bytes.ts";
import { PAGE_SIZE, pointerBytes, readDiscPointer } from "./sam_pointer.ts";

export const enum FileType {
  Basic = 16,
  NumberArray,
  StringArray,
  Code,
  Screen,
}

export interface FileHeader {
  /** Up to ten characters. */
  name: string;
  type: number;
  /** The BASIC address that it was saved from. */
  start: number;
  /** Entry bytes 221 to 231: a program's three lengths, an array's name or a screen's mode. */
  typeInfo: Uint8Array;
  /** The line at which a program starts itself, or the address at which code does. */
  run?: number;
  /** The length of a program's lines with their end marker. Its variables follow. */
  programLength?: number;
}

export interface FileInfo extends FileHeader {
  /** The file's position in the directory, counted from 1. */
  slot: number;
  sectors: number;
  length: number;
  hidden: boolean;
  protected: boolean;
}

export const ENTRY_BYTES = 256;
export const HEADER_BYTES = 9;
export const NAME_BYTES = 10;
export const MAP_BYTES = 195;

export const enum Entry {
  Type = 0,
  Name = 1,
  /** High byte first. */
  Sectors = 11,
  FirstTrack = 13,
  FirstSector = 14,
  SectorMap = 15,
  Header = 211,
  TypeInfo = 221,
  Spare = 232,
  Start = 236,
  Length = 239,
  Run = 242,
}

export const TYPE_MASK = 0x1f;
const NO_RUN = 0xff;

/** The flags in the top bits of an entry's type byte. */
export const enum Mark {
  Protected = 0x40,
  Hidden = 0x80,
}

export function nameBytes(name: string): Uint8Array {
  return asciiBytes(name.slice(0, NAME_BYTES).padEnd(NAME_BYTES));
}

export function readEntry(entry: Uint8Array, slot: number): FileInfo {
  const type = entry[Entry.Type] & TYPE_MASK;
  const info: FileInfo = {
    slot,
    name: ascii(entry.subarray(Entry.Name, Entry.Name + NAME_BYTES)).replace(/[ \0]+$/, ""),
    type,
    hidden: (entry[Entry.Type] & Mark.Hidden) !== 0,
    protected: (entry[Entry.Type] & Mark.Protected) !== 0,
    sectors: entry[Entry.Sectors] << 8 | entry[Entry.Sectors + 1],
    // RAM's page 0 is at 16384, and page 31 stands for the ROM below it.
    start: (readDiscPointer(entry, Entry.Start) + PAGE_SIZE) % (32 * PAGE_SIZE),
    length: readDiscPointer(entry, Entry.Length),
    typeInfo: entry.slice(Entry.TypeInfo, Entry.Spare),
  };
  if (type === FileType.Basic) info.programLength = readDiscPointer(entry, Entry.TypeInfo);
  if (entry[Entry.Run] !== NO_RUN) {
    if (type === FileType.Basic) info.run = wordAt(entry, Entry.Run + 1);
    if (type === FileType.Code) info.run = readDiscPointer(entry, Entry.Run);
  }
  return info;
}

/** Makes a directory entry, apart from its sector count, first sector and sector map. */
export function makeEntry(file: FileHeader, length: number): Uint8Array {
  const start = pointerBytes(file.start + 31 * PAGE_SIZE);
  const size = pointerBytes(length, 0);
  const entry = new Uint8Array(ENTRY_BYTES).fill(0xff, Entry.Spare, Entry.Run + 3);
  entry[Entry.Type] = file.type;
  entry.set(nameBytes(file.name), Entry.Name);
  entry.set(
    [file.type, size[1], size[2], start[1], start[2], 0xff, 0xff, size[0], start[0]],
    Entry.Header,
  );
  entry.set(file.typeInfo.subarray(0, Entry.Spare - Entry.TypeInfo), Entry.TypeInfo);
  entry.set([...start, ...size], Entry.Start);
  if (file.run !== undefined) {
    const isLine = file.type === FileType.Basic;
    entry.set(isLine ? [0, file.run & 0xff, file.run >> 8] : pointerBytes(file.run), Entry.Run);
  }
  return entry;
}
