// deno-lint-ignore-file no-control-regex -- signatures hold control codes
/** Recognises files that no machine here can open, so that the error can say what to do instead. */

import { statementsOf } from "../basic/wording.ts";
import { ascii } from "../bytes.ts";
import { Head } from "../media/tape/head.ts";
import { parseTape } from "../media/tape/image.ts";
import { readHeader } from "../media/tape/sam_records.ts";
import type { Member } from "./archive.ts";
import { MAX_TEXT_BYTES } from "./limits.ts";

type Kinds = [start: RegExp, reason: string][];

const SPECTRUM_SNAPSHOT = "this is a snapshot of a ZX Spectrum, which is not emulated";

/**
 * Formats that hold programs. If one is found in an archive, the user is told that it was left out.
 */
const PROGRAMS: Kinds = [
  [/^7z\xbc\xaf/, "this is a 7z archive, and only zip and gzip open here: unpack it first"],
  [/^Rar!\x1a/, "this is a RAR archive, and only zip and gzip open here: unpack it first"],
  [
    /^(BZh\d1AY|\xfd7zXZ|..-lh\d-|.{257}ustar)/s,
    "only zip and gzip archives open here: unpack this one first",
  ],
  [/^PZXT...\0/s, "this is a tape in PZX form: convert it to TZX"],
  [
    /^(C(64|16)-TAPE-RAW|C64S? tape|UEF File!|\x1f\xa6\xde\xba\xcc\x13\x7d\x74|\xc3KC-TAPE)/,
    "this is a tape for a computer that is not emulated",
  ],
  [/^RIFF....AMS!/s, "this is a cartridge for the CPC Plus, which is not emulated"],
  [
    /^(CAPS\0\0\0|HXCPICFE|HXCHFEV3)/,
    "this kind of disc image does not open here: convert it to DSK",
  ],
  // A FAT boot sector starts with a jump, a maker's name and the size of a sector.
  [
    /^[\xe9\xeb].{10}\0\x02.{8}[\xf0\xf8-\xff]/s,
    "this is a disc for an MSX or a PC, which are not emulated",
  ],
  [/^ZXST\x01/, SPECTRUM_SNAPSHOT],
  // Octo hides a program's source in a GIF of 160 by 128 pixels.
  [
    /^GIF89a\xa0\0\x80\0/,
    "this GIF has the size of an Octo cartridge: open it in Octo, and save a .ch8 file",
  ],
];

const OTHERS: Kinds = [
  [
    /^(Compressed Square Wave|RIFF....WAVE|Creative Voice File|FORM....AIF[FC]|fLaC|OggS\0|ID3[\x02-\x04]\0)/s,
    "this is a sound recording, perhaps of a tape: convert the tape to CDT, TZX or TAP",
  ],
  [
    /^(\x89PNG|GIF8[79]a|\xff\xd8\xff[\xdb\xe0-\xee]|RIFF....WEBP|....ftyp)/s,
    "this is a picture, not a program",
  ],
  [/^(%PDF-|\{\\rtf|\xd0\xcf\x11\xe0)/, "this is a document: save its listing as plain text"],
  [/^.{2}format.inlay-backup/s, "this is an export of saves: open Saves, and choose Import"],
  [/^\s*<(!doctype|html)/i, "this is a web page: download the file itself"],
  [/^:[\dA-F]{10,}\s/i, "this is Intel HEX: convert it to a binary file"],
  [/^version https:\/\/git-lfs/, "this is a Git LFS pointer: download the file itself"],
  [/^[ \t]*: +main(?!\S)/m, "this is Octo source: open the .ch8 file that Octo makes from it"],
];

const SIGNATURE_BYTES = 512;
/** A 27-byte header and 48K of memory, or those and the rest of a Spectrum 128's. */
const SPECTRUM_SNA_LENGTHS = [49_179, 131_103, 147_487];

export function foreignKindOf(
  file: Member,
): { reason: string; holdsPrograms: boolean } | undefined {
  const head = file.bytes.subarray(0, SIGNATURE_BYTES);
  // Octo's `: main` may come at the very end of a text.
  const start = ascii(head.includes(0) ? head : file.bytes.subarray(0, MAX_TEXT_BYTES));
  const among = (kinds: Kinds): string | undefined => kinds.find(([mark]) => mark.test(start))?.[1];
  const program = among(PROGRAMS) ?? (isSpectrumSnapshot(file) ? SPECTRUM_SNAPSHOT : undefined);
  const reason = program ?? among(OTHERS);
  return reason ? { reason, holdsPrograms: program !== undefined } : undefined;
}

/** Neither format has a signature, but each header has an interrupt mode and a border colour. */
function isSpectrumSnapshot({ name, bytes }: Member): boolean {
  const isSna = SPECTRUM_SNA_LENGTHS.includes(bytes.length) && bytes[25] < 3 && bytes[26] < 8;
  return isSna && !/\.(ch8|xo8|sbt|bin)$/i.test(name) ||
    /\.z80$/i.test(name) && bytes[27] < 2 && (bytes[29] & 3) < 3;
}

export function whyTapeIsForeign(image: Uint8Array): string {
  return readHeader(new Head(parseTape(image)))?.isSpectrum
    ? "this is a tape for the ZX Spectrum, which is not emulated"
    : "this tape has no file that a CPC or SAM can start: it may be a game's second side";
}

/**
 * Matches statements that are typical of a Spectrum: user-defined graphics, its screen and system
 * variables, and INK with one number.
 */
const SPECTRUM_STATEMENT =
  /\bUSR *""|^RANDOMIZE +USR\b|\bATTR *\(|\b(POKE|PEEK) *\(?2(2[5-9]|3[0-7])\d\d\b|^(PRINT .*)?\bINK +[^,;]+(;|$)/i;
const LATER_STATEMENT = /^(MODE|PALETTE|PEN|LOCATE|DEF *PROC|DO|LOOP|CSIZE|WHILE|CALL)\b/i;

/**
 * Whether a listing is for the Spectrum. SAM BASIC would accept nearly all of it, but draw rubbish.
 */
export function isSpectrumListing(rows: readonly string[]): boolean {
  const statements = rows.flatMap(statementsOf);
  const has = (pattern: RegExp): boolean => statements.some((each) => pattern.test(each));
  return has(SPECTRUM_STATEMENT) && !has(LATER_STATEMENT);
}
