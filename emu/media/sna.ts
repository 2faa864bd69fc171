/** The CPC snapshot format, versions 1 to 3. */

import { ascii, wordAt } from "../bytes.ts";
import { InputError } from "../errors.ts";

const SIGNATURE = "MV - SNA";
const HEADER_BYTES = 0x100;
const VERSION = 0x10;
const DUMP_KILOBYTES = 0x6b;
const MODEL = 0x6d;
const MODELS = ["464", "664", "6128"] as const;
const FIRST_PLUS_MODEL = 4;
const CHUNK_HEADER_BYTES = 8;
const BLOCK_BYTES = 0x10000;
const RUN_MARK = 0xe5;

export interface Snapshot {
  /** The model that the snapshot was taken on. Version 1 does not record it. */
  model?: "464" | "664" | "6128";
  /** The same 16-bit registers as the Z80 has, then their alternates. */
  main: RegisterPairs;
  alternate: RegisterPairs;
  cpu: {
    ix: number;
    iy: number;
    sp: number;
    pc: number;
    i: number;
    r: number;
    im: number;
    iff1: boolean;
    iff2: boolean;
  };
  pen: number;
  inks: Uint8Array;
  modeAndRoms: number;
  ramConfiguration: number;
  crtcSelected: number;
  crtcRegisters: Uint8Array;
  upperRom: number;
  /** Ports A, B and C, then the control word. */
  ppi: Uint8Array;
  aySelected: number;
  ayRegisters: Uint8Array;
  /** Where the beam was, from version 3 on. */
  timing?: {
    crtc: { column: number; row: number; raster: number; vsyncLeft: number };
    gateArray: { lineCount: number; interrupt: boolean };
  };
  /** All 128 KB of RAM. */
  ram: Uint8Array;
  /** Whether there is a second 64K of RAM. A 464 has it only if it has been expanded. */
  hasSecondBank: boolean;
}

type RegisterPairs = { af: number; bc: number; de: number; hl: number };

export function isSna(bytes: Uint8Array): boolean {
  return ascii(bytes.subarray(0, SIGNATURE.length)) === SIGNATURE;
}

export function parseSna(bytes: Uint8Array): Snapshot {
  if (!isSna(bytes)) throw new InputError("this is not a CPC snapshot");
  if (bytes.length < HEADER_BYTES) throw cutShort();
  const version = bytes[VERSION];
  if (version >= 3 && bytes[MODEL] >= FIRST_PLUS_MODEL && bytes[MODEL] <= 6) {
    throw new InputError("the snapshot is of a CPC Plus, which is not emulated");
  }
  const word = (offset: number): number => wordAt(bytes, offset);
  const pairsAt = (offset: number): RegisterPairs => {
    return { af: word(offset), bc: word(offset + 2), de: word(offset + 4), hl: word(offset + 6) };
  };
  const inVsync = (bytes[0xb0] & 1) !== 0;
  return {
    model: version < 2 ? undefined : MODELS[bytes[MODEL]],
    main: pairsAt(0x11),
    alternate: pairsAt(0x26),
    cpu: {
      r: bytes[0x19],
      i: bytes[0x1a],
      iff1: (bytes[0x1b] & 1) !== 0,
      iff2: (bytes[0x1c] & 1) !== 0,
      ix: word(0x1d),
      iy: word(0x1f),
      sp: word(0x21),
      pc: word(0x23),
      im: Math.min(bytes[0x25], 2),
    },
    pen: bytes[0x2e],
    inks: bytes.slice(0x2f, 0x40),
    modeAndRoms: bytes[0x40],
    ramConfiguration: bytes[0x41],
    crtcSelected: bytes[0x42],
    crtcRegisters: bytes.slice(0x43, 0x53),
    upperRom: bytes[0x55],
    ppi: bytes.slice(0x56, 0x5a),
    aySelected: bytes[0x5a],
    ayRegisters: bytes.slice(0x5b, 0x6b),
    timing: version < 3 ? undefined : {
      crtc: {
        column: bytes[0xa9],
        row: bytes[0xab],
        raster: bytes[0xac],
        vsyncLeft: inVsync ? 16 - (bytes[0xaf] & 15) : 0,
      },
      gateArray: { lineCount: bytes[0xb3], interrupt: bytes[0xb4] !== 0 },
    },
    ...readRam(bytes),
  };
}

function cutShort(): InputError {
  return new InputError("the snapshot is cut short");
}

/** Memory either follows the header uncompressed, or comes in chunks named MEM0 and MEM1. */
function readRam(bytes: Uint8Array): Pick<Snapshot, "ram" | "hasSecondBank"> {
  const ram = new Uint8Array(2 * BLOCK_BYTES);
  let offset = HEADER_BYTES + wordAt(bytes, DUMP_KILOBYTES) * 1024;
  if (offset > bytes.length) throw cutShort();
  const dump = bytes.subarray(HEADER_BYTES, offset);
  const blocks = [dump.subarray(0, BLOCK_BYTES), dump.subarray(BLOCK_BYTES, ram.length)];
  while (bytes[VERSION] >= 3 && offset + CHUNK_HEADER_BYTES <= bytes.length) {
    const block = ["MEM0", "MEM1"].indexOf(ascii(bytes.subarray(offset, offset + 4)));
    const start = offset + CHUNK_HEADER_BYTES;
    offset = start + wordAt(bytes, start - 4) + wordAt(bytes, start - 2) * 0x10000;
    if (block < 0) continue;
    if (offset > bytes.length) throw cutShort();
    blocks[block] = unpack(bytes.subarray(start, offset));
  }
  if (blocks[0].length < BLOCK_BYTES) throw new InputError("the snapshot holds no memory");
  blocks.forEach((block, index) => ram.set(block, index * BLOCK_BYTES));
  return { ram, hasSecondBank: blocks[1].length > 0 };
}

/** A run is the mark, a count and a byte. The mark and a zero stand for the mark itself. */
function unpack(chunk: Uint8Array): Uint8Array {
  if (chunk.length === BLOCK_BYTES) return chunk;
  const block = new Uint8Array(BLOCK_BYTES);
  for (let from = 0, to = 0; from < chunk.length && to < BLOCK_BYTES;) {
    const byte = chunk[from++];
    const count = byte === RUN_MARK ? chunk[from++] : 0;
    if (count) block.fill(chunk[from++], to, to += count);
    else block[to++] = byte;
  }
  return block;
}
