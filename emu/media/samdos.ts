/** The file system that SAMDOS and MasterDOS keep on an 80-track, two-sided disc. */

import { ascii, asciiBytes, concatBytes } from "../bytes.ts";
import type { Floppy, Sector } from "./floppy.ts";
import {
  Entry,
  ENTRY_BYTES,
  type FileHeader,
  type FileInfo,
  HEADER_BYTES,
  makeEntry,
  MAP_BYTES,
  type Mark,
  NAME_BYTES,
  nameBytes,
  readEntry,
  TYPE_MASK,
} from "./samdos_entry.ts";

export type { FileInfo };

export interface SamFile extends FileHeader {
  body: Uint8Array;
  /** Some of its sectors could not be found, and zeros stand in for them. */
  damaged?: boolean;
}

export type WriteResult = "ok" | "disc full" | "directory full";

const SECTOR_BYTES = 512;
/** The last two bytes of a file's sector are the track and number of its next. */
const DATA_BYTES = SECTOR_BYTES - 2;
const TRACK_SECTORS = 10;
const SIDE_TRACKS = 80;
const SIDE_2 = 0x80;
const DIRECTORY_TRACKS = 4;
/**
 * The first entry's spare bytes describe the disc. MasterDOS keeps a label there, and counts its
 * further directory tracks in the last byte. B-DOS signs the entry, and its label runs on to the end.
 */
const LABEL = 210;
const LABEL_BYTES = 10;
const LABEL_TAIL = 250;
const EXTRA_TRACKS = 255;
const MAX_EXTRA_TRACKS = 35;
const BDOS = "BDOS";

/** Bit 7 of a track number selects the second side. */
export type Place = [track: number, record: number];

/** Returns the next sector, going through the first side and then the second. */
export function nextPlace([track, record]: Place): Place {
  if (record < TRACK_SECTORS) return [track, record + 1];
  return [track === SIDE_TRACKS - 1 ? SIDE_2 : track + 1, 1];
}

/** Returns the sector that a bit of the sector map stands for. */
function placeOf(bit: number): Place {
  const track = DIRECTORY_TRACKS + Math.floor(bit / TRACK_SECTORS);
  return [track < SIDE_TRACKS ? track : track - SIDE_TRACKS | SIDE_2, bit % TRACK_SECTORS + 1];
}

const MAP_BITS = Array.from({ length: 8 * MAP_BYTES }, (_, bit) => bit);

const isMapped = (entry: Uint8Array, bit: number): boolean =>
  (entry[Entry.SectorMap + (bit >> 3)] >> (bit & 7) & 1) === 1;

interface Slot {
  number: number;
  sector: Sector;
  offset: number;
  entry: Uint8Array;
}

const inUse = ({ entry }: Slot): boolean => (entry[Entry.Type] & TYPE_MASK) !== 0;
const infoOf = (slot: Slot): FileInfo => readEntry(slot.entry, slot.number);
const folded = (name: string): string => name.slice(0, 10).trimEnd().toUpperCase();

const isBdos = (entry: Uint8Array): boolean =>
  ascii(entry.subarray(Entry.Spare, Entry.Spare + BDOS.length)) === BDOS;

/** Names ignore case. In a pattern, `?` is any character, `*.` skips to a dot and `*` is any ending. */
export function nameMatches(pattern: string, name: string): boolean {
  const [given, wanted] = [name, pattern].map((text) => folded(text).padEnd(NAME_BYTES));
  for (let at = 0, from = 0; at < NAME_BYTES; at++, from++) {
    if (wanted[from] === "*") {
      if (wanted[++from] !== ".") return true;
      if ((at = given.indexOf(".", at)) < 0) return false;
    } else if (wanted[from] !== "?" && (wanted[from] ?? " ") !== given[at]) {
      return false;
    }
  }
  return true;
}

/** Nothing here throws, whatever is on the disc: the guest may have written it. */
export class FileSystem {
  readonly #floppy: Floppy;

  constructor(floppy: Floppy) {
    this.#floppy = floppy;
  }

  list(): FileInfo[] {
    return this.#slots().filter(inUse).map(infoOf);
  }

  /** Reads the first file that matches. */
  read(pattern: string): SamFile | undefined {
    const slot = this.#find(pattern);
    if (!slot) return undefined;
    const info = infoOf(slot);
    const count = Math.ceil((HEADER_BYTES + info.length) / DATA_BYTES);
    let sectors = this.#chain(slot.entry, count);
    // The sector map is a second record of the same sectors, and survives a broken link.
    if (sectors.length < count) {
      const mapped = MAP_BITS.filter((bit) => isMapped(slot.entry, bit))
        .flatMap((bit) => this.#sector(placeOf(bit)) ?? []);
      if (mapped.length >= count) sectors = mapped;
    }
    const body = new Uint8Array(info.length);
    const stored = concatBytes(sectors.map(({ data }) => data.subarray(0, DATA_BYTES)));
    body.set(stored.subarray(HEADER_BYTES, HEADER_BYTES + info.length));
    return { ...info, body, damaged: sectors.length < count };
  }

  /** Replaces any file of the same name. Changes nothing if there is no room. */
  write(file: SamFile): WriteResult {
    const slots = this.#slots();
    const slot =
      slots.find((old) => inUse(old) && folded(infoOf(old).name) === folded(file.name)) ??
        slots.find((candidate) => !inUse(candidate));
    if (!slot) return "directory full";
    const entry = makeEntry(file, file.body.length);
    const header = entry.subarray(Entry.Header, Entry.Header + HEADER_BYTES);
    const stored = concatBytes([header, file.body]);
    const count = Math.ceil(stored.length / DATA_BYTES);
    const bits = this.#freeBits(slots.filter((other) => other !== slot)).slice(0, count);
    if (bits.length < count) return "disc full";

    bits.forEach((bit, index) => {
      const data = new Uint8Array(SECTOR_BYTES);
      data.set(stored.subarray(index * DATA_BYTES, (index + 1) * DATA_BYTES));
      if (index + 1 < count) data.set(placeOf(bits[index + 1]), DATA_BYTES);
      this.#floppy.write(this.#sector(placeOf(bit))!, data);
      entry[Entry.SectorMap + (bit >> 3)] |= 1 << (bit & 7);
    });
    entry.set([count >> 8, count, ...placeOf(bits[0])], Entry.Sectors);
    if (slot.number === 1) {
      entry.set(slot.entry.subarray(LABEL, LABEL + LABEL_BYTES), LABEL);
      entry.set(slot.entry.subarray(LABEL_TAIL), LABEL_TAIL);
      if (isBdos(slot.entry)) entry.set(asciiBytes(BDOS), Entry.Spare);
    }
    this.#patch(slot, Entry.Type, entry);
    return "ok";
  }

  /** Erases the first file that matches. */
  erase(pattern: string): boolean {
    const slot = this.#find(pattern);
    if (slot) this.#patch(slot, Entry.Type, [0]);
    return slot !== undefined;
  }

  /** Returns false if there is no such file, or if the new name is taken. */
  rename(from: string, to: string): boolean {
    const slot = this.#find(from);
    const rival = this.#find(to);
    if (!slot || rival && rival.number !== slot.number) return false;
    this.#patch(slot, Entry.Name, nameBytes(to));
    return true;
  }

  /** Does PROTECT or HIDE for every file that matches. Returns false if none does. */
  mark(pattern: string, flag: Mark, isSet: boolean): boolean {
    const slots = this.#matching(pattern);
    for (const slot of slots) {
      const type = slot.entry[Entry.Type];
      this.#patch(slot, Entry.Type, [isSet ? type | flag : type & ~flag]);
    }
    return slots.length > 0;
  }

  freeSlots(): number {
    return this.#slots().filter((slot) => !inUse(slot)).length;
  }

  /** Counts the file sectors on which the links and the sector maps agree. */
  consistentSectors(): number {
    const consistentIn = ({ entry }: Slot): number => {
      const mapped = MAP_BITS.filter((bit) => isMapped(entry, bit)).map(placeOf);
      const type = this.#sector(mapped[0] ?? [0, 0])?.data[0] === (entry[Entry.Type] & TYPE_MASK);
      return +type + mapped.slice(1).filter(([track, record], at) => {
        const data = this.#sector(mapped[at])?.data;
        return data?.[DATA_BYTES] === track && data[DATA_BYTES + 1] === record;
      }).length;
    };
    return this.#slots().filter(inUse).reduce((sum, slot) => sum + consistentIn(slot), 0);
  }

  freeBytes(): number {
    return this.#freeBits(this.#slots()).length * DATA_BYTES;
  }

  #sector([track, record]: Place): Sector | undefined {
    const sector = this.#floppy.sector(track & ~SIDE_2, track >> 7, record);
    return sector && sector.data.length >= SECTOR_BYTES ? sector : undefined;
  }

  #directoryTracks(): number {
    const first = this.#sector([0, 1])?.data;
    const isMasterDos = first && !isBdos(first) && first[LABEL] !== 0 && first[LABEL] !== 0xff;
    const extra = isMasterDos ? first[EXTRA_TRACKS] : 0;
    return DIRECTORY_TRACKS + (extra <= MAX_EXTRA_TRACKS ? extra : 0);
  }

  #slots(): Slot[] {
    const slots: Slot[] = [];
    const tracks = this.#directoryTracks();
    for (let track = 0; track < tracks; track++) {
      // A long directory steps over the boot sector.
      for (let record = track === DIRECTORY_TRACKS ? 2 : 1; record <= TRACK_SECTORS; record++) {
        const sector = this.#sector([track, record]);
        for (let offset = 0; sector && offset < SECTOR_BYTES; offset += ENTRY_BYTES) {
          const entry = sector.data.subarray(offset, offset + ENTRY_BYTES);
          slots.push({ number: slots.length + 1, sector, offset, entry });
        }
      }
    }
    return slots;
  }

  #matching(pattern: string): Slot[] {
    return this.#slots().filter((slot) => inUse(slot) && nameMatches(pattern, infoOf(slot).name));
  }

  #find(pattern: string): Slot | undefined {
    return this.#matching(pattern)[0];
  }

  /** Up to `count` sectors, stopping at a link that leads nowhere or back on itself. */
  #chain(entry: Uint8Array, count: number): Sector[] {
    const sectors = new Set<Sector>();
    let sector = this.#sector([entry[Entry.FirstTrack], entry[Entry.FirstSector]]);
    while (sector && sectors.size < count && !sectors.has(sector)) {
      sectors.add(sector);
      sector = this.#sector([sector.data[DATA_BYTES], sector.data[DATA_BYTES + 1]]);
    }
    return [...sectors];
  }

  #freeBits(slots: Slot[]): number[] {
    const files = slots.filter(inUse);
    const firstBit = (this.#directoryTracks() - DIRECTORY_TRACKS) * TRACK_SECTORS;
    // Some tools leave the map empty, so a file's chain counts as well.
    const chained = new Set(files.flatMap((slot) => this.#chain(slot.entry, infoOf(slot).sectors)));
    return MAP_BITS.slice(firstBit).filter((bit) => {
      const sector = this.#sector(placeOf(bit));
      return sector && !chained.has(sector) && !files.some(({ entry }) => isMapped(entry, bit));
    });
  }

  #patch({ sector, offset }: Slot, field: number, bytes: ArrayLike<number>): void {
    const data = sector.data.slice();
    data.set(bytes, offset + field);
    this.#floppy.write(sector, data);
  }
}
