/** Finds the instructions for play among the texts that came with a program. */

import { grouped } from "../grouped.ts";
import type { Member } from "./archive.ts";
import { pathKey, stemOfFile } from "./paths.ts";
import type { Readme } from "./program.ts";
import { hasManyZeros, rowsOf } from "../listing/source.ts";
import { PLAIN_TEXT_CODE_PAGES, textOf } from "./text.ts";

const MAX_README_BYTES = 256 * 1024;
const CONTROL_Z = 0x1a;
// deno-lint-ignore no-control-regex -- these are the colours of ANSI art, and stray zeros
const TERMINAL_CODES = /\x1b\[[\d;]*m|\0/g;
/**
 * Matches words about playing, in the four languages that most of these games came in: English,
 * Spanish, French and German.
 */
const PLAYING =
  /\b(how to play|control|keys?\b|tecla|touche|taste|steuer|press|puls[ae]|appuy|joystick|jugar|jouer|obje[ct]+i[vf]|score|lives|vidas|enem|ennem)/gi;
const BUILDING =
  /\b([ck]ompil|makefile|make(?= *($|&&|clean))|git clone|cpct_|toolchain|sdcc|setup\.sh|to build|build(ing)?$|install|dependenc)/gim;

const countOf = (words: RegExp, text: string): number =>
  new Set(text.toLowerCase().match(words)).size;

export function mentionsPlay(text: string): boolean {
  return countOf(PLAYING, text) > 0;
}

/** Whether a text, or a section of one, tells programmers how to compile the game. */
function isAboutBuilding(text: string, extraSigns = 0): boolean {
  return countOf(BUILDING, text) + extraSigns > countOf(PLAYING, text) + 1;
}

/** Leaves out the sections of a text that are about compiling. Each starts at a heading. */
export function withoutBuilding<Item>(
  items: Item[],
  isHeading: (item: Item) => boolean,
  wordsOf: (item: Item) => string,
): Item[] {
  let count = 0;
  const sections = grouped(items, (item) => count += +isHeading(item));
  return [...sections.values()].flatMap((section) => {
    const rows = section.map(wordsOf).filter(Boolean);
    // The heading counts double, so that "How to compile" needs no other sign.
    const isSoHeaded = isHeading(section[0]) && countOf(BUILDING, rows[0] ?? "") > 0;
    return isAboutBuilding(rows.join("\n"), +isSoHeaded) ? [] : section;
  });
}

/** Picks the text that has the same name as the game, or else the one that says most about play. */
export async function readmeAmong(files: Member[], gameName = ""): Promise<Readme | undefined> {
  const texts: Readme[] = [];
  for (const { name, bytes } of files.filter(({ bytes }) => bytes.length <= MAX_README_BYTES)) {
    // CP/M and DOS fill a text's last sector with Control-Z.
    const unpadded = bytes.subarray(0, bytes.findLastIndex((byte) => byte !== CONTROL_Z) + 1);
    const decoded = await textOf(unpadded, /\.md$/i.test(name) ? undefined : PLAIN_TEXT_CODE_PAGES);
    const isBinary = hasManyZeros(rowsOf(decoded.text));
    const text = rowsOf(decoded.text.replace(TERMINAL_CODES, "")).join("\n").normalize().trimEnd();
    const { codePage } = decoded;
    const guessed = codePage && { original: { codePage, bytes: bytes.slice() } };
    if (text && !isBinary) texts.push({ name, text, ...guessed });
  }
  const isNamesake = (name: string): boolean =>
    pathKey(stemOfFile(name)) === pathKey(stemOfFile(gameName));
  const rankOf = ({ name, text }: Readme): number =>
    isAboutBuilding(text) ? -1 : isNamesake(name) ? Number.MAX_VALUE : countOf(PLAYING, text);
  return texts.sort((a, b) => rankOf(b) - rankOf(a))[0];
}
