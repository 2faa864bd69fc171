// This folder reads and writes disc images, their file systems, snapshots and tapes. Every kind of
// disc image is parsed into the `Floppy` that this file defines.

import type { DiscDrive } from "../machine.ts";

/** The four bytes that a controller finds ahead of a sector: C, H, R and N in the datasheets. */
export interface SectorId {
  cylinder: number;
  head: number;
  record: number;
  /** The sector claims to hold `128 << sizeCode` bytes. */
  sizeCode: number;
}

export interface Sector extends SectorId {
  /**
   * Shorter than the claimed size if truncated. A weak sector holds several readings end to end.
   */
  data: Uint8Array;
  deleted?: boolean;
  fault?: "id-crc" | "data-crc" | "no-data";
}

/** Sectors in the order in which they pass the head. An unformatted track has none. */
export type Track = readonly Sector[];

/** Tracks by cylinder, then side. */
export type Surfaces = (Track | undefined)[][];

/** The furthest that a drive can step. */
export const MAX_CYLINDERS = 102;

const UNFORMATTED: Track = [];

export function sectorLength(sizeCode: number): number {
  return 128 << Math.min(sizeCode, 8);
}

/** A disc as any controller sees it, whatever kind of image it came from. */
export class Floppy {
  revision = 0;
  #revisionAtInsertion = 0;
  #surfaces: Surfaces;
  #encode: (floppy: Floppy) => Uint8Array;

  /** `encode` turns the disc back into its kind of image. `surfaces` is kept, not copied. */
  constructor(surfaces: Surfaces, encode: (floppy: Floppy) => Uint8Array) {
    this.#surfaces = surfaces;
    this.#encode = encode;
  }

  get isWritten(): boolean {
    return this.revision > this.#revisionAtInsertion;
  }

  /**
   * Returns a drive that holds this disc. Inserting another replaces this object's contents, so the
   * controller and the file system that share it both see the change.
   */
  inDrive(parse: (image: Uint8Array) => Floppy): DiscDrive {
    const revision = (): number => this.revision;
    return {
      get revision() {
        return revision();
      },
      image: () => this.image(),
      insert: (image) => {
        const other = parse(image);
        this.#surfaces = other.#surfaces;
        this.#encode = other.#encode;
        this.#revisionAtInsertion = this.revision;
      },
    };
  }

  get cylinders(): number {
    return this.#surfaces.length;
  }

  get sides(): number {
    return this.#surfaces.some((sides) => sides.length > 1) ? 2 : 1;
  }

  track(cylinder: number, side: number): Track {
    return this.#surfaces[cylinder]?.[side] ?? UNFORMATTED;
  }

  /** The first sector with this number, whatever cylinder and head its ID claims. */
  sector(cylinder: number, side: number, record: number): Sector | undefined {
    return this.track(cylinder, side).find((sector) => sector.record === record);
  }

  /** Replaces a sector's data with a copy of `data`, which mends a fault in the old data. */
  write(sector: Sector, data: Uint8Array, deleted = false): void {
    sector.data = data.slice();
    sector.deleted = deleted;
    if (sector.fault !== "id-crc") sector.fault = undefined;
    this.revision++;
  }

  format(cylinder: number, side: number, track: Track): void {
    if (cylinder >= MAX_CYLINDERS) return;
    while (this.#surfaces.length <= cylinder) this.#surfaces.push([]);
    this.#surfaces[cylinder][side] = track;
    this.revision++;
  }

  image(): Uint8Array {
    return this.#encode(this);
  }
}
