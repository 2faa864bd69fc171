import { type Analyser, Fit } from "../analyser.ts";
import { anyOf, command, countMatchingStatements, SAM_COMMANDS } from "../basic/wording.ts";
import { ascii } from "../bytes.ts";
import { isDsk, parseDsk } from "../media/dsk.ts";
import { hasSamTracks, isMgt, isSad } from "../media/mgt.ts";
import { isTape, parseTape } from "../media/tape/image.ts";
import { firstFileOn } from "./tapes.ts";

const SECTOR_BYTES = 512;
/** A longer file may be an MGT image that was cut short, which only its directory shows. */
const DIRECTORY_TRACK_BYTES = 10 * SECTOR_BYTES;

/** Matches a statement, with its strings emptied, that the other BASIC would not take. */
const OWN_STATEMENT = anyOf(
  command(SAM_COMMANDS),
  String.raw`^MODE +[34]$|^(?:DRAW|PLOT) +(?:TO|PEN|OVER)\b|^CLS *#$`,
  String.raw`^(?:PRINT|INPUT)(?:.*;)? *(?:AT|PEN|PAPER|INVERSE|OVER) +[\w(]`,
  String
    .raw`\b(?:CHR\$|STR\$|CODE|LEN|PEEK|DPEEK|USR|UDG|SVAR|BIN|BAND|BOR) +(?!(?:AND|OR|TO|MOD|STEP|GOTO)\b)[\w"&]`,
  String.raw`\$ *\([^()]*\bTO\b|\bSCREEN\$ *\(`,
);

export const analyser: Analyser = {
  fitOf(bytes, name) {
    if (isTape(bytes)) return firstFileOn(parseTape(bytes)) ? Fit.Certain : Fit.None;
    if (isDsk(bytes)) return hasSamTracks(parseDsk(bytes)) ? Fit.Certain : Fit.Likely;
    if (isSad(bytes) || isMgt(bytes) && bytes.includes(0)) return Fit.Certain;
    if (/\.sbt$/i.test(name)) return Fit.Certain;
    const closesLine = bytes.some((byte, at) => byte === 0x0d && bytes[at + 1] === 0xff);
    const mayBoot = /BOOT/i.test(ascii(bytes.subarray(0, SECTOR_BYTES).map((byte) => byte & 0x7f)));
    return closesLine || mayBoot || bytes.length >= DIRECTORY_TRACK_BYTES ? Fit.Likely : Fit.None;
  },
  countOwnStatements: (rows) => countMatchingStatements(rows, OWN_STATEMENT),
};
