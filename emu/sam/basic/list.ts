import { linesIn } from "./program.ts";
import { spellKeywords } from "./tokens.ts";

/** A listing that `tokenise` turns back into the same program. */
export function list(program: Uint8Array): string {
  return linesIn(program).map(({ number, text }) => {
    const spelt = spellKeywords(text, escape);
    // A keyword at the end of a line needs no space after it.
    return `${number} ${/[\x85-\xfe]\r$/.test(text) ? spelt.replace(/ $/, "") : spelt}\n`;
  }).join("");
}

function escape(bytes: string): string {
  return bytes.replace(/[^ -~]|\\(?=\{)/g, (byte) => `\\{${byte.charCodeAt(0)}}`);
}
