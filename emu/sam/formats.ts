import { ascii, wordAt } from "../bytes.ts";
import type { Formats } from "../formats.ts";
import type { Media } from "../machine.ts";
import { isDsk } from "../media/dsk.ts";
import { isMgt, isSad } from "../media/mgt.ts";
import { FileSystem } from "../media/samdos.ts";
import { Entry, FileType, HEADER_BYTES, NAME_BYTES, TYPE_MASK } from "../media/samdos_entry.ts";
import { isTape } from "../media/tape/image.ts";
import { list } from "./basic/list.ts";
import { tokenise } from "./basic/tokenise.ts";
import { END_OF_PROGRAM } from "./basic/tokens.ts";
import { makeBootDisc } from "./boot_disc.ts";
import { contentsOf, parseDisc } from "./discs.ts";
import { bootsItsOwnCode } from "./dos/boot.ts";
import { isPlainProgram } from "./plain_program.ts";
import { discFromSbt, isSbt } from "./sbt.ts";
import { carryFiles, toGameDisc } from "./game_disc.ts";
import { makeTape } from "./tapes.ts";

const END_OF_LINE = 13;

export const formats: Formats = {
  compile: tokenise,
  isPlain: isPlainProgram,
  list,
  recognise,
  catalogue(disc) {
    const floppy = parseDisc(disc);
    return {
      ...contentsOf(new FileSystem(floppy)),
      ...bootsItsOwnCode(floppy) && { bootsItself: true },
    };
  },
  toDisc: makeBootDisc,
  toGameDisc,
  carryFiles,
  toTape: makeTape,
};

function recognise(bytes: Uint8Array, name = ""): Media | undefined {
  if (isTape(bytes)) return { kind: "tape", bytes };
  if (isDsk(bytes)) return { kind: "disc", bytes };
  if (isSad(bytes) || isMgt(bytes) || startsWithDirectory(bytes)) return { kind: "disc", bytes };
  // An SBT with no boot sector is bare machine code, which only its name can mark.
  if (isSbt(bytes) || /\.sbt$/i.test(name)) return { kind: "disc", bytes: discFromSbt(bytes) };
  const program = programIn(bytes) ??
    (bytes[0] === FileType.Basic ? programIn(bytes.subarray(HEADER_BYTES)) : undefined);
  return program && { kind: "program", bytes: program };
}

/** Claims an MGT image of the wrong length, so that the user is told what is wrong with it. */
function startsWithDirectory(bytes: Uint8Array): boolean {
  const type = bytes[Entry.Type] & TYPE_MASK;
  const name = ascii(bytes.subarray(Entry.Name, Entry.Name + NAME_BYTES));
  return type >= FileType.Basic && type <= FileType.Screen && /^[ -~]+$/.test(name) &&
    bytes[Entry.FirstTrack] === 4 && bytes[Entry.FirstSector] === 1;
}

/** The tokenised lines at the start of `bytes`, without any variables that were saved with them. */
function programIn(bytes: Uint8Array): Uint8Array | undefined {
  let end = 0;
  while (bytes[end] !== END_OF_PROGRAM) {
    const length = wordAt(bytes, end + 2);
    end += 4 + length;
    if (length === 0 || bytes[end - 1] !== END_OF_LINE) return undefined;
  }
  return end > 0 ? bytes.slice(0, end + 1) : undefined;
}
