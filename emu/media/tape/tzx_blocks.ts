/** Splits a TZX image into its blocks. A CDT is the same format under another name. */

import { ascii, hex } from "../../bytes.ts";
import { InputError } from "../../errors.ts";

// deno-fmt-ignore
export const enum Id {
  Standard = 0x10, Turbo, Tone, Pulses, Data, Samples, C64Rom, C64Turbo, Csw, Generalised,
  Pause = 0x20, GroupStart, GroupEnd, Jump, LoopStart, LoopEnd, Calls, Return, Select,
  Level = 0x2b, Text = 0x30, Message, ArchiveInfo, Hardware, EmulationInfo, CustomInfo,
  Snapshot = 0x40, KansasCity = 0x4b, Glue = 0x5a,
}

export interface Block {
  id: Id;
  /** The fields of fixed size. */
  fields: Uint8Array;
  /** The rest of the block, whose length the last of those fields gives. */
  body: Uint8Array;
}

export const TZX_SIGNATURE = "ZXTape!\x1a";
const HEADER_BYTES = 10;
const MAX_BLOCKS = 100_000;

/**
 * A block's layout: the size of its fixed fields, the size of the item count that ends them, and
 * the size of each item.
 */
type Layout = readonly [fieldBytes: number, countBytes?: number, itemBytes?: number];

const LAYOUTS: Record<number, Layout> = {
  [Id.Standard]: [4, 2],
  [Id.Turbo]: [18, 3],
  [Id.Tone]: [4],
  [Id.Pulses]: [1, 1, 2],
  [Id.Data]: [10, 3],
  [Id.Samples]: [8, 3],
  [Id.Pause]: [2],
  [Id.GroupStart]: [1, 1],
  [Id.GroupEnd]: [0],
  [Id.Jump]: [2],
  [Id.LoopStart]: [2],
  [Id.LoopEnd]: [0],
  [Id.Calls]: [2, 2, 2],
  [Id.Return]: [0],
  [Id.Select]: [2, 2],
  [Id.Text]: [1, 1],
  [Id.Message]: [2, 1],
  [Id.ArchiveInfo]: [2, 2],
  [Id.Hardware]: [1, 1, 3],
  [Id.EmulationInfo]: [8],
  [Id.CustomInfo]: [20, 4],
  [Id.Snapshot]: [4, 3],
  [Id.Glue]: [HEADER_BYTES - 1],
};
/** Every other block, including those yet to be invented, starts with its length. */
const USUAL_LAYOUT: Layout = [4, 4];

export function isTzx(bytes: Uint8Array): boolean {
  return ascii(bytes.subarray(0, TZX_SIGNATURE.length)) === TZX_SIGNATURE;
}

/** Low byte first. Bytes beyond the end count as zero. */
export function numberAt(bytes: Uint8Array, index: number, size: number): number {
  return bytes.subarray(index, index + size).reduceRight((sum, byte) => sum * 256 + byte, 0);
}

export function splitBlocks(image: Uint8Array): Block[] {
  if (image.length < HEADER_BYTES) throw new InputError("the tape is cut short in its header");
  // Text or padding at the end is ignored. Archives append a signature, and old file transfers pad
  // files.
  const end = image.findLastIndex((byte) => !isFiller(byte)) + 1;
  const blocks: Block[] = [];
  for (let at = HEADER_BYTES; at < image.length;) {
    const id = image[at];
    if (at >= end && !(id in LAYOUTS)) break;
    const [fieldBytes, countBytes = 0, itemBytes = 1] = LAYOUTS[id] ?? USUAL_LAYOUT;
    const bodyAt = at + 1 + fieldBytes;
    const next = bodyAt + numberAt(image, bodyAt - countBytes, countBytes) * itemBytes;
    if (next > image.length) {
      if (at >= end) break;
      throw new InputError(
        `the tape is cut short in block ${blocks.length + 1} (type ${hex(id, 2)})`,
      );
    }
    blocks.push({ id, fields: image.subarray(at + 1, bodyAt), body: image.subarray(bodyAt, next) });
    if (blocks.length > MAX_BLOCKS) {
      throw new InputError(`the tape has more than ${MAX_BLOCKS} blocks`);
    }
    at = next;
  }
  return blocks;
}

function isFiller(byte: number): boolean {
  return byte >= 0x20 && byte < 0x7f || [0, 0x0a, 0x0d, 0x1a].includes(byte);
}
