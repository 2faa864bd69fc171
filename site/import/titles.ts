/** Chooses a game's title from the names of its file and folder, and from its readme's heading. */

import { type Naming, readName, titleKey } from "../../emu/files/file_name.ts";
import { fileNameOf, foldersOf, splitPart, stemOfFile } from "../../emu/files/paths.ts";
import type { Readme } from "../../emu/files/program.ts";
import type { Find } from "./finds.ts";

/** A name that is made only of these words and numbers says nothing, but "1943" is a title. */
const EMPTY_WORDS = `game games juego jeu spiel gioco video program programa proyecto project main
  my mi new final test prueba listing basic asm source src code entry entries disk disc dsk tape cdt side
  index start loader run bin dist build obj out release version v roms amstrad cpc telera z80 chip8 jam
  readme about instructions instrucciones manual controls controles howtoplay`;
const SAYS_NOTHING = new RegExp(
  `^(?!\\d{3,}$)(${EMPTY_WORDS.trim().split(/\s+/).join("|")}|\\d)*$`,
);
const LONGEST_TITLE = 60;

export const saysNothing = ({ title }: Naming): boolean => SAYS_NOTHING.test(titleKey(title));

/** `isOwnFolder` says whether a folder holds this game and no other. */
export function namingOf(
  { name, program }: Find,
  readme: Readme | undefined,
  isOwnFolder: (folder: string) => boolean,
): Naming {
  // A game that has all of its discs or sides is not one part of itself.
  const isWhole = program.otherDiscs || program.media.kind === "tape" && program.files.length > 1;
  const read = (stem: string): Naming => readName(isWhole ? splitPart(stem).rest : stem);
  const file = read(stemOfFile(name));
  const folders = foldersOf(name).filter((each, at) => at === 0 || isOwnFolder(each)).slice(0, 2)
    .map((each) => read(fileNameOf(each.slice(0, -1)).replace(/\.zip$/i, "")));
  const folder = folders.find((each) => !saysNothing(each));
  const heading = headingOf(readme);
  const isBetter = (other: Naming): boolean =>
    saysNothing(file) || isOwnFolder(foldersOf(name)[0]) && (
        isShortFor(file.title, other.title) ||
        // The folder and the heading together outvote the file, unless they only name a repository.
        titleKey(heading?.title ?? "") === titleKey(folder?.title ?? "") && !/\d/.test(other.title)
      );
  const better = [heading, folder].find((other) => other && !saysNothing(other) && isBetter(other));
  // "entry7/game.bas" is at least told from the others by its folder.
  const numbered = saysNothing(file) ? folders.find(({ title }) => /\d/.test(title)) : undefined;
  return { ...file, title: file.title || "Untitled", ...better ?? numbered };
}

function headingOf(readme: Readme | undefined): Naming | undefined {
  const [, marked, underlined] = readme?.text.match(/^\s*(?:#(?!#) *(.+)|(.+)\n=+(?:\n|$))/) ?? [];
  const words = (marked ?? underlined)?.slice(0, 500).replace(
    /<.*?>|!?\[.*?\]\(.*?\)|[*`#]| [-–:] .*/g,
    "",
  );
  return words && words.length <= LONGEST_TITLE ? { title: readName(words).title } : undefined;
}

/** A disc's files have at most eight letters, so "Cannon Duels" becomes "cduels". */
function isShortFor(short: string, title: string): boolean {
  const [few, all] = [titleKey(short), titleKey(title)];
  const matched = [...all].reduce((count, letter) => count + +(letter === few[count]), 0);
  return few.length <= 8 && matched === few.length && few[0] === all[0] &&
    !SAYS_NOTHING.test(all.replace(few, ""));
}
