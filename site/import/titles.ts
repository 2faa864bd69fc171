/** Chooses a game's title from the names of its file and folder, and from its readme's heading. */

import { type Naming, readName, titleKey } from "../../emu/files/file_name.ts";
import { fileNameOf, foldersOf, splitPart, stemOfFile } from "../../emu/files/paths.ts";
import type { Readme } from "../../emu/files/program.ts";
import type { FoundGame } from "./game_finder.ts";

/**
 * A name made only of these words and digits is too generic to be a title. A number such as "1943"
 * is allowed.
 */
const GENERIC_WORDS = `game games juego jeu spiel gioco video program programa proyecto project main
  my mi new final test prueba listing basic asm source src code entry entries disk disc dsk tape cdt side
  index start loader run bin dist build obj out release version v roms amstrad cpc telera z80 chip8 jam
  readme about instructions instrucciones manual controls controles howtoplay`;
const GENERIC_NAME = new RegExp(
  `^(?!\\d{3,}$)(${GENERIC_WORDS.trim().split(/\s+/).join("|")}|\\d)*$`,
);
const LONGEST_TITLE = 60;

export const isGenericName = ({ title }: Naming): boolean => GENERIC_NAME.test(titleKey(title));

/** `isOwnFolder` says whether a folder holds this game and no other. */
export function namingOf(
  { name, program }: FoundGame,
  readme: Readme | undefined,
  isOwnFolder: (folder: string) => boolean,
): Naming {
  // If all of a game's discs or sides are here, its title drops a part such as "Side A".
  const isWhole = program.otherDiscs || program.media.kind === "tape" && program.files.length > 1;
  const read = (stem: string): Naming => readName(isWhole ? splitPart(stem).rest : stem);
  const file = read(stemOfFile(name));
  const folders = foldersOf(name).filter((each, at) => at === 0 || isOwnFolder(each)).slice(0, 2)
    .map((each) => read(fileNameOf(each.slice(0, -1)).replace(/\.zip$/i, "")));
  const folder = folders.find((each) => !isGenericName(each));
  const heading = headingOf(readme);
  const isBetter = (other: Naming): boolean =>
    isGenericName(file) || isOwnFolder(foldersOf(name)[0]) && (
        isShortFor(file.title, other.title) ||
        // The folder and the heading together outvote the file, unless they only name a repository.
        titleKey(heading?.title ?? "") === titleKey(folder?.title ?? "") && !/\d/.test(other.title)
      );
  const better = [heading, folder].find((other) =>
    other && !isGenericName(other) && isBetter(other)
  );
  // If every name is generic, a numbered folder, as in "entry7/game.bas", at least makes it
  // distinct.
  const numbered = isGenericName(file) ? folders.find(({ title }) => /\d/.test(title)) : undefined;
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

/**
 * Whether a file's name abbreviates a title. Names on a disc have at most eight letters, so "Cannon
 * Duels" may be "cduels".
 */
function isShortFor(short: string, title: string): boolean {
  const [few, all] = [titleKey(short), titleKey(title)];
  const matched = [...all].reduce((count, letter) => count + +(letter === few[count]), 0);
  return few.length <= 8 && matched === few.length && few[0] === all[0] &&
    !GENERIC_NAME.test(all.replace(few, ""));
}
