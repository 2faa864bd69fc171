import { asciiBytes } from "../../bytes.ts";
import { SourceError } from "../../errors.ts";
import { checkLine, Refusal } from "./compile.ts";
import { encodeLines, mergeLines, type StoredLine } from "./program.ts";
import { spellKeywords } from "./tokens.ts";

/** The SAM has these in place of ASCII's grave accent, delete and caret. */
const OWN_CHARACTERS: Record<string, string> = { "£": "`", "©": "\x7f", "↑": "^", "\t": " " };

/**
 * Turns a listing into lines as the ROM stores them, with the end marker. `\{144}` stands for any
 * byte. Rows take effect in turn, as if typed, so they may come in any order. Throws `SourceError`.
 */
export function tokenise(source: string): Uint8Array {
  const lines: StoredLine[] = [];
  source.split(/\r?\n/).forEach((text, index) => {
    if (text.trim()) lines.push(tokeniseRow(text, index + 1));
  });
  return asciiBytes(encodeLines(mergeLines(lines)));
}

function tokeniseRow(text: string, row: number): StoredLine {
  if (!/^\s*\d/.test(text)) throw new SourceError(row, "a line needs a number");
  const bytes = text.replace(/\\\{(\d{1,3})\}|[^ -~]/gu, (found, escape?: string) => {
    if (escape && +escape <= 0xff && +escape !== 13) return String.fromCharCode(+escape);
    if (found in OWN_CHARACTERS) return OWN_CHARACTERS[found];
    throw new SourceError(row, `a SAM line cannot hold ${JSON.stringify(found)}`);
  });
  try {
    return checkLine(bytes);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const accepted = spellKeywords(error.accepted).replace(/[^ -~]/g, "?").trim().slice(-30);
    throw new SourceError(row, error.message + (accepted && ` after: ${accepted}`));
  }
}
