/** A double-density track as raw bytes, for the WD1772's Read Track and Write Track commands. */

import { concatBytes } from "../bytes.ts";
import { crc16 } from "./crc16.ts";
import type { Sector, SectorId, Track } from "./floppy.ts";

/** The bytes in one revolution at 250 kbit/s. */
export const TRACK_BYTES = 6250;

const GAP = 0x4e;
const SYNC = 0xa1;
const ID_MARK = 0xfe;
const DATA_MARK = 0xfb;
const DELETED_MARK = 0xf8;
/** What the processor sends to have a sync byte written. */
const WRITE_SYNC = 0xf5;

const repeated = (byte: number, count: number): Uint8Array => new Uint8Array(count).fill(byte);

/** Sync bytes, a mark, the contents, and the CRC-CCITT of all three. */
function field(mark: number, contents: Iterable<number>): Uint8Array {
  const bytes = [SYNC, SYNC, SYNC, mark, ...contents];
  const crc = crc16(bytes);
  return Uint8Array.from([...bytes, crc >> 8, crc]);
}

const markedId = (id: SectorId): Uint8Array =>
  field(ID_MARK, [id.cylinder, id.head, id.record, id.sizeCode]);

/** The six bytes that Read Address gives. */
export function idField(id: SectorId): Uint8Array {
  return markedId(id).slice(4);
}

export function rawTrack(track: Track): Uint8Array {
  const pieces = track.flatMap((sector) => [
    repeated(0, 12),
    markedId(sector),
    repeated(GAP, 22),
    repeated(0, 12),
    field(sector.deleted ? DELETED_MARK : DATA_MARK, sector.data),
    repeated(GAP, 24),
  ]);
  return concatBytes([repeated(GAP, 60), ...pieces, repeated(GAP, TRACK_BYTES)])
    .slice(0, TRACK_BYTES);
}

/** The sectors that the bytes of a Write Track command lay down. */
export function formatTrack(bytes: Uint8Array): Track {
  const sectors: Sector[] = [];
  let id: SectorId | undefined;
  for (let at = 1; at + 4 < bytes.length; at++) {
    if (bytes[at - 1] !== WRITE_SYNC) continue;
    const mark = bytes[at];
    if (mark === ID_MARK) {
      const [cylinder, head, record, sizeCode] = bytes.subarray(at + 1);
      id = { cylinder, head, record, sizeCode };
      at += 4;
    } else if (id && (mark === DATA_MARK || mark === DELETED_MARK)) {
      const data = bytes.slice(at + 1, at + 1 + (128 << (id.sizeCode & 3)));
      sectors.push({ ...id, data, deleted: mark === DELETED_MARK });
      at += data.length;
      id = undefined;
    }
  }
  return sectors;
}
