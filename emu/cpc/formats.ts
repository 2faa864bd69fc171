import { concatBytes, wordAt } from "../bytes.ts";
import { InputError } from "../errors.ts";
import type { Formats } from "../formats.ts";
import type { Media } from "../machine.ts";
import { Amsdos, blankDisc } from "../media/amsdos.ts";
import { HEADER_BYTES, readHeader, TYPE_BASIC, withHeader } from "../media/amsdos_header.ts";
import { isDsk, parseDsk } from "../media/dsk.ts";
import { isSna } from "../media/sna.ts";
import { isTape } from "../media/tape/image.ts";
import { list } from "./basic/lister.ts";
import { checkSyntax } from "./basic/syntax.ts";
import { tokenise } from "./basic/tokeniser.ts";
import { PROGRAM_START } from "./basic/tokens.ts";
import { catalogueOf } from "./catalogue.ts";
import { isPlainProgram } from "./plain_program.ts";
import { carryFiles, toGameDisc } from "./game_disc.ts";
import { makeTape } from "./tapes.ts";

/** Every line has a length, a number and a closing zero. */
const MIN_LINE_BYTES = 5;

function discHolding(name: string, file: Uint8Array): Uint8Array {
  const disc = new Amsdos(blankDisc());
  disc.write(name, file);
  return disc.floppy.image();
}

/** Lines that chain up to an end marker, each closed by a zero and numbered above the last. */
function isTokenised(bytes: Uint8Array): boolean {
  let offset = 0;
  for (let last = 0; wordAt(bytes, offset) >= MIN_LINE_BYTES;) {
    const number = wordAt(bytes, offset + 2);
    offset += wordAt(bytes, offset);
    if (number <= last || bytes[offset - 1] !== 0) return false;
    last = number;
  }
  return offset > 0 && offset + 2 === bytes.length && wordAt(bytes, offset) === 0;
}

function recognise(bytes: Uint8Array): Media | undefined {
  if (isTape(bytes)) return { kind: "tape", bytes };
  if (isDsk(bytes)) return { kind: "disc", bytes };
  if (isSna(bytes)) return { kind: "snapshot", bytes };
  const header = readHeader(bytes);
  if (!header) return isTokenised(bytes) ? { kind: "program", bytes } : undefined;
  if (header.body.length < header.length) throw new InputError("the file is cut short");
  if (header.type === TYPE_BASIC) return { kind: "program", bytes: header.body };
  // Machine code and protected BASIC are for the firmware to load, so they go on a disc.
  const file = concatBytes([bytes.subarray(0, HEADER_BYTES), header.body]);
  return { kind: "disc", bytes: discHolding("PROGRAM.", file) };
}

export const formats: Formats = {
  compile: tokenise,
  check: checkSyntax,
  isPlain: isPlainProgram,
  list,
  recognise,
  catalogue: (disc) => catalogueOf(new Amsdos(parseDsk(disc))),
  toGameDisc,
  carryFiles,
  namesHaveExtensions: true,
  toTape: makeTape,
  toDisc(program, name) {
    const file = `${name.toUpperCase()}.BAS`;
    if (!/^[\w-]{1,8}\.BAS$/.test(file)) {
      throw new InputError(`"${name}" is no name for a CPC file: use up to 8 letters and digits`);
    }
    const fields = { type: TYPE_BASIC, load: PROGRAM_START, entry: 0 };
    return discHolding(file, withHeader(file, fields, program));
  },
};
