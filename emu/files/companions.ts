/** Works out which of an archive's other files go with which game, from names and folders alone. */

import { grouped } from "../grouped.ts";
import { type Naming, readName, titleKey } from "./file_name.ts";
import { fileNameOf, folderOf, foldersOf, stemOfFile } from "./paths.ts";

export interface Companions<File> {
  /** Texts that may be instructions, the likeliest first. */
  texts: File[];
  /** Scanned or typeset manuals. */
  documents: File[];
  /** Pictures of the game, with covers first. */
  pictures: File[];
  /** Source code that Inlay does not build. */
  sources: File[];
}

type Role = keyof Companions<unknown>;

const MANUAL =
  "manual|instructions?|instr|docs?|notice|help|read.?me|lee?me|lisez.?moi|how.?to|info|description";
const COVER = "cover|front|inlay|box|boxart|art";
const PICTURE = /\.(png|jpe?g|gif|webp|avif)$/i;
const ROLE_WORD = new RegExp(
  `[ _.-]*[[(]?(?<![a-z])(${MANUAL}|${COVER}|back|scan|screen(shot)?|page)[ _-]?\\d*[\\])]?(?=$| *[[(])`,
  "gi",
);
const NAMES_MANUAL = new RegExp(`(?<![a-z])(${MANUAL}|scan|page)(?![a-z])`, "i");
const NAMES_COVER = new RegExp(`(?<![a-z])(${COVER})(?![a-z])`, "i");
const NOT_INSTRUCTIONS =
  /licen[cs]e|^(copying|change(s|log)|code.of.conduct|contributing|todo|aut(hors|ores)|cmakelists)/i;
const MOST_FORMS = 4;

function roleOf(path: string): Role | undefined {
  const name = fileNameOf(path);
  if (NOT_INSTRUCTIONS.test(name)) return undefined;
  if (/\.(txt|md|markdown|nfo|diz|me|1st)$|^(read ?me|manual|instructions)$/i.test(name)) {
    return "texts";
  }
  if (/\.(pdf|docx?|odt|rtf|djvu|epub|cbz)$/i.test(name)) return "documents";
  if (/\.8o$/i.test(name)) return "sources";
  if (PICTURE.test(name)) return NAMES_MANUAL.test(name) ? "documents" : "pictures";
}

/**
 * Finds each game's manuals and pictures. `isShared` is true for a folder that may hold games which
 * are not in `games`, so that its readme is not given to one that is.
 */
export function findCompanions<Game extends { name?: string }, File extends { name: string }>(
  games: Game[],
  files: File[],
  isShared = (_folder: string): boolean => false,
): Map<Game, Companions<File>> {
  const found = new Map(games.map((game): [Game, Companions<File>] => [
    game,
    { texts: [], documents: [], pictures: [], sources: [] },
  ]));
  const namingOf = ({ name = "" }: Game): Naming => readName(stemOfFile(name));
  const byTitle = grouped(games, (game) => titleKey(namingOf(game).title));
  const byFolder = new Map<string, Game[]>();
  for (const game of games) {
    for (const dir of foldersOf(game.name ?? "")) {
      byFolder.set(dir, byFolder.get(dir) ?? []).get(dir)!.push(game);
    }
  }

  const namesakes = (path: string, stem: string): Game[] => {
    const { title, ...stated } = readName(stem);
    const agreeing = (byTitle.get(titleKey(title)) ?? []).filter((game) =>
      Object.entries(stated).every(([field, value]) =>
        namingOf(game)[field as keyof Naming] === value
      )
    );
    // Only the nearest folder that holds any game is searched.
    const near = foldersOf(path).find((dir) => byFolder.has(dir));
    return agreeing.filter(({ name = "" }) => near !== undefined && name.startsWith(near));
  };
  // Returns the games in a folder if they are all forms of one game, such as its disc and its tape.
  // One's name may have a prefix.
  const soleOwner = (dir: string): Game[] => {
    const held = byFolder.get(dir) ?? [];
    const titles = held.slice(0, MOST_FORMS + 1).map((game) => titleKey(namingOf(game).title));
    const isOne = titles.some((short) => titles.every((title) => title.endsWith(short)));
    return isOne && held.length <= MOST_FORMS && !isShared(dir) ? held : [];
  };

  const claims = files.flatMap((file) => {
    const role = roleOf(file.name);
    if (!role) return [];
    const [stem, dir] = [stemOfFile(file.name), folderOf(file.name)];
    const dirName = fileNameOf(dir.slice(0, -1));
    const isDescriptive = role !== "pictures" || NAMES_COVER.test(stem);
    const isLabelled = NAMES_MANUAL.test(`${dirName} ${stem}`) || NAMES_COVER.test(stem);
    const ways = [
      namesakes(file.name, stem),
      namesakes(file.name, stem.replace(ROLE_WORD, "")),
      isDescriptive && !byFolder.has(dir) ? namesakes(dir, dirName) : [],
      isDescriptive ? soleOwner(dir) : [],
      isLabelled && !byFolder.has(dir) ? soleOwner(foldersOf(dir)[0]) : [],
    ];
    const way = ways.findIndex((owners) => owners.length > 0);
    const rank = way - (NAMES_COVER.test(stem) ? ways.length : 0) - (isLabelled ? 0.5 : 0);
    return (ways[way] ?? []).map((game) => ({ game, role, file, rank }));
  });
  for (const { game, role, file } of claims.sort((a, b) => a.rank - b.rank)) {
    found.get(game)![role].push(file);
  }
  return found;
}
