/** Joins the discs, or the sides of a tape, that together make one game. */

import { concatBytes } from "../bytes.ts";
import { InputError } from "../errors.ts";
import { grouped } from "../grouped.ts";
import type { MachineId } from "../machine.ts";
import { isTzx } from "../media/tape/tzx_blocks.ts";
import { unpack } from "./archive.ts";
import { type ExaminedFile, examineFile, orFault } from "./examine_file.ts";
import { fileNameOf, folderOf, pathKey, splitPart, stemOfFile } from "./paths.ts";
import { hasNoProgram, needsProgramChoice, type Program, type Surroundings } from "./program.ts";
import { textOf } from "./text.ts";

/** An .m3u file, with the files that it lists in their order. */
interface Playlist {
  file: ExaminedFile;
  listed: ExaminedFile[];
}

const TAGS = / *[[(][^\])/]*[\])]/g;

const programIn = ({ programs }: ExaminedFile): Program | undefined => programs[0];
const stemOf = ({ member }: ExaminedFile): string => stemOfFile(member.name);
const partOf = ({ member }: ExaminedFile): string =>
  splitPart(member.name).part.replace(/[ _.-]/g, "");
const byName = new Intl.Collator("en", { numeric: true, sensitivity: "base" }).compare;

/**
 * Reads the .m3u playlists among `files`. Any disc that one names but that was not given is read
 * and added to `files`.
 */
export async function readPlaylists(
  files: ExaminedFile[],
  machine: MachineId | undefined,
  { name = "", read }: Surroundings,
): Promise<Playlist[]> {
  const playlists: Playlist[] = [];
  for (const file of files.filter(({ member }) => /\.m3u8?$/i.test(member.name || name))) {
    const find = async (path: string): Promise<ExaminedFile | undefined> => {
      const name = folderOf(file.member.name) + path;
      const given = files.find(({ member }) =>
        `${pathKey(member.name)}/`.startsWith(`${pathKey(name)}/`)
      );
      const bytes = given || /^\/|\.\.\//.test(path) ? undefined : await read?.(path);
      const [member] = bytes ? await unpack({ name, bytes }) : [];
      return member ? files[files.push(await examineFile(member, machine)) - 1] : given;
    };
    const faults: ExaminedFile[] = [];
    await orFault(file.member, faults, async () => {
      const listed = new Set<ExaminedFile>();
      for (const row of (await textOf(file.member.bytes)).text.split(/[\r\n]+/)) {
        // A row may end in "|" and a label, and its path may be from another computer.
        const path = row.replace(/\|.*|^\s*#.*/, "").trim().replaceAll("\\", "/");
        if (!path) continue;
        const found = await find(path.replace(/^\.\//, "")) ?? await find(fileNameOf(path));
        if (found) listed.add(found);
        else {throw new InputError(
            `it lists ${path}: open the files together, or as a folder or zip`,
          );}
      }
      playlists.push({ file, listed: [...listed] });
    });
    file.fault = faults[0]?.fault ?? "the playlist names no disc that starts a program";
    file.isNotProgram = false;
  }
  return playlists;
}

/** Joins each set into the program of its first disc, and removes the other discs' own programs. */
export function joinSets(files: readonly ExaminedFile[], playlists: readonly Playlist[]): void {
  for (const { file, listed } of playlists) {
    const joined = join(listed);
    if (!joined) continue;
    joined.name = file.member.name || joined.name;
    joined.files.push(file.member);
  }
  const listed = new Set(playlists.flatMap(({ listed }) => listed));
  const media = files
    .filter((file) => !listed.has(file) && (programIn(file)?.disc || isTzx(file.member.bytes)))
    .sort((a, b) => byName(partOf(a), partOf(b)));
  // Tags such as [a] are ignored, since each disc may have its own. But if two files are the same
  // part, the tags separate two dumps.
  for (const alike of grouped(media, (file) => setKeyOf(file, TAGS)).values()) {
    const isOneDump = new Set(alike.map(partOf)).size === alike.length;
    const sets = isOneDump ? [alike] : grouped(alike, (file) => setKeyOf(file)).values();
    for (const set of sets) if (isOneGame(set)) join(set);
  }
  joinDataSides(media.filter((file) => programIn(file)?.disc));
}

/** Files whose paths differ only in their part, and in what is `ignored`, have the same key. */
function setKeyOf(file: ExaminedFile, ignored: RegExp | string = ""): string | ExaminedFile {
  const { name, bytes } = file.member;
  const { rest, part } = splitPart(folderOf(name) + stemOf(file));
  return part ? `${isTzx(bytes)} ${pathKey(rest.replace(ignored, ""))}` : file;
}

/**
 * Whether numbered discs make one game. With no title and many programs on each, they are someone's
 * collection.
 */
function isOneGame(set: ExaminedFile[]): boolean {
  return /\w/.test(splitPart(stemOf(set[0])).rest) ||
    !set.every((file) => needsProgramChoice(programIn(file)?.disc));
}

/**
 * A disc with no directory holds a game's data, so it is joined to the game with a similar name.
 */
function joinDataSides(discs: ExaminedFile[]): void {
  for (const folder of grouped(discs, ({ member }) => folderOf(member.name)).values()) {
    const games = folder.filter((file) => !hasNoProgram(programIn(file)?.disc));
    for (const side of folder.filter((file) => programIn(file)?.disc?.lacksDirectory)) {
      const namesake = games.find((game) => stemOf(game).startsWith(stemOf(side).slice(0, -1)));
      const game = games.length === 1 ? games[0] : namesake;
      if (game) join([game, side]);
    }
  }
}

/** Returns the program that starts the set, if there is one. */
function join(set: ExaminedFile[]): Program | undefined {
  const first = set.find((file) => programIn(file) && !hasNoProgram(programIn(file)!.disc));
  let game = first && programIn(first);
  if (!game) return undefined;
  const starter = game;
  for (const file of set.filter((file) => file !== first)) {
    const { member: { name, bytes } } = file;
    const own = programIn(file);
    if (game.disc && own?.disc && own.machine === game.machine) {
      game.otherDiscs = [...game.otherDiscs ?? [], { name, bytes: own.media.bytes }];
      file.programs = [];
    } else if (!own && isTzx(bytes) && isTzx(game.media.bytes)) {
      // A tape side that cannot start by itself is appended to the side before it.
      game.media = { kind: "tape", bytes: concatBytes([game.media.bytes, bytes]) };
    } else {
      if (own?.media.kind === "tape") game = own;
      continue;
    }
    game.files.push(file.member);
  }
  return starter;
}
