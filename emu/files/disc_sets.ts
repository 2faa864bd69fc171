/** Joins the discs, or the sides of a tape, that together make one game. */

import { concatBytes } from "../bytes.ts";
import { InputError } from "../errors.ts";
import { grouped } from "../grouped.ts";
import type { MachineId } from "../machine.ts";
import { isTzx } from "../media/tape/tzx_blocks.ts";
import { unpack } from "./archive.ts";
import { judge, type Judged, orFault } from "./member.ts";
import { fileNameOf, folderOf, pathKey, splitPart, stemOfFile } from "./paths.ts";
import { isOpenChoice, type Program, startsNothing, type Surroundings } from "./program.ts";
import { textOf } from "./text.ts";

/** An .m3u file, with the files that it lists in their order. */
interface Playlist {
  file: Judged;
  listed: Judged[];
}

const TAGS = / *[[(][^\])/]*[\])]/g;

const programIn = ({ programs }: Judged): Program | undefined => programs[0];
const stemOf = ({ member }: Judged): string => stemOfFile(member.name);
const partOf = ({ member }: Judged): string => splitPart(member.name).part.replace(/[ _.-]/g, "");
const byName = new Intl.Collator("en", { numeric: true, sensitivity: "base" }).compare;

/** Discs that a playlist names, and that were not given with it, are added to `files`. */
export async function readPlaylists(
  files: Judged[],
  machine: MachineId | undefined,
  { name = "", read }: Surroundings,
): Promise<Playlist[]> {
  const playlists: Playlist[] = [];
  for (const file of files.filter(({ member }) => /\.m3u8?$/i.test(member.name || name))) {
    const find = async (path: string): Promise<Judged | undefined> => {
      const name = folderOf(file.member.name) + path;
      const given = files.find(({ member }) =>
        `${pathKey(member.name)}/`.startsWith(`${pathKey(name)}/`)
      );
      const bytes = given || /^\/|\.\.\//.test(path) ? undefined : await read?.(path);
      const [member] = bytes ? await unpack({ name, bytes }) : [];
      return member ? files[files.push(await judge(member, machine)) - 1] : given;
    };
    const faults: Judged[] = [];
    await orFault(file.member, faults, async () => {
      const listed = new Set<Judged>();
      for (const row of (await textOf(file.member.bytes)).text.split(/[\r\n]+/)) {
        // A row may end in a bar and a label, and its path may be of another computer.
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
    file.isOther = false;
  }
  return playlists;
}

/** Gives each set's first program the rest of the set, whose own programs are taken away. */
export function joinSets(files: readonly Judged[], playlists: readonly Playlist[]): void {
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
  // Each disc's name may have tags of its own, but where two have one part, those tell dumps apart.
  for (const alike of grouped(media, (file) => setKeyOf(file, TAGS)).values()) {
    const isOneDump = new Set(alike.map(partOf)).size === alike.length;
    const sets = isOneDump ? [alike] : grouped(alike, (file) => setKeyOf(file)).values();
    for (const set of sets) if (isOneGame(set)) join(set);
  }
  joinDataSides(media.filter((file) => programIn(file)?.disc));
}

/** Files whose paths differ only in their part, and in what is `ignored`, have the same key. */
function setKeyOf(file: Judged, ignored: RegExp | string = ""): string | Judged {
  const { name, bytes } = file.member;
  const { rest, part } = splitPart(folderOf(name) + stemOf(file));
  return part ? `${isTzx(bytes)} ${pathKey(rest.replace(ignored, ""))}` : file;
}

/** Discs that have no title and that each hold many programs are somebody's collection. */
function isOneGame(set: Judged[]): boolean {
  return /\w/.test(splitPart(stemOf(set[0])).rest) ||
    !set.every((file) => isOpenChoice(programIn(file)?.disc));
}

/** A disc with no directory can only be read by a game, so it goes with the one named like it. */
function joinDataSides(discs: Judged[]): void {
  for (const folder of grouped(discs, ({ member }) => folderOf(member.name)).values()) {
    const games = folder.filter((file) => !startsNothing(programIn(file)?.disc));
    for (const side of folder.filter((file) => programIn(file)?.disc?.lacksDirectory)) {
      const namesake = games.find((game) => stemOf(game).startsWith(stemOf(side).slice(0, -1)));
      const game = games.length === 1 ? games[0] : namesake;
      if (game) join([game, side]);
    }
  }
}

/** Returns the program that starts the set, if there is one. */
function join(set: Judged[]): Program | undefined {
  const first = set.find((file) => programIn(file) && !startsNothing(programIn(file)!.disc));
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
      // The deck finds a side that cannot start by itself at the end of the side before it.
      game.media = { kind: "tape", bytes: concatBytes([game.media.bytes, bytes]) };
    } else {
      if (own?.media.kind === "tape") game = own;
      continue;
    }
    game.files.push(file.member);
  }
  return starter;
}
