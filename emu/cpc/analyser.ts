import { type Analyser, Fit } from "../analyser.ts";
import {
  anyOf,
  ASSIGNED,
  command,
  countMatchingStatements,
  CPC_COMMANDS,
} from "../basic/wording.ts";
import { readHeader } from "../media/amsdos_header.ts";
import { isDsk, parseDsk } from "../media/dsk.ts";
import { hasSamTracks } from "../media/mgt.ts";
import { isSna } from "../media/sna.ts";
import { isTape, parseTape } from "../media/tape/image.ts";
import { firstFileOn } from "./tapes.ts";

/** Matches a statement, with its strings emptied, that the other BASIC would not take. */
const OWN_STATEMENT = anyOf(
  command(CPC_COMMANDS),
  `^(?!(?:IF|PRINT)\\b)[a-z]${ASSIGNED}`,
  String.raw`^(?:[?|']|\d+$|END$|NEXT$|MODE +0$|INK[^,(]+,|MOVE [^"]+,|CALL +&B[B-D]\w\w\b)`,
  String.raw`^SOUND(?:[^,;()]+,){2}|^OUT +&(?:7F|BC|BD)00\b|^WINDOW *#|^ON +(?:BREAK|SQ)\b`,
  String
    .raw`\b(?:LEFT|MID|RIGHT|UPPER|LOWER|SPACE|COPYCHR)\$ *\(|\b(?:ASC|CINT|INKEY|JOY|TESTR?) *\(`,
  String.raw`[a-z]\d*%`,
);

export const analyser: Analyser = {
  fitOf(bytes) {
    if (isTape(bytes)) return firstFileOn(parseTape(bytes)) ? Fit.Certain : Fit.None;
    if (isDsk(bytes)) return hasSamTracks(parseDsk(bytes)) ? Fit.Likely : Fit.Certain;
    if (isSna(bytes) || readHeader(bytes)) return Fit.Certain;
    // A tokenised program closes its last line and then itself.
    return bytes.subarray(-3).every((byte) => byte === 0) ? Fit.Likely : Fit.None;
  },
  countOwnStatements: (rows) => countMatchingStatements(rows, OWN_STATEMENT),
};
