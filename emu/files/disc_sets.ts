/** Joins the discs, or the sides of a tape, that together make one game. */

import { concatBytes } from "../bytes.ts";
import { grouped } from "../grouped.ts";
import { isTzx } from "../media/tape/tzx_blocks.ts";
import type { Judged } from "./member.ts";
import { fileNameOf, folderOf, splitPart, withoutExtension } from "./paths.ts";
import { isOpenChoice, type Program, startsNothing } from "./program.ts";

/** An .m3u file, with the files that it lists in their order. */
export interface Playlist {
  file: Judged;
  listed: Judged[];
}

const programIn = ({ programs }: Judged): Program | undefined => programs[0];
const stemOf = ({ member }: Judged): string => withoutExtension(fileNameOf(member.name));
const byName = new Intl.Collator("en", { numeric: true, sensitivity: "base" }).compare;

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
    .sort((a, b) => byName(stemOf(a), stemOf(b)));
  for (const set of grouped(media, setKeyOf).values()) {
    if (isOneGame(set)) join(set);
  }
  joinDataSides(media.filter((file) => programIn(file)?.disc));
}

/** Files whose names differ only in their part have the same key. Each may be in its own zip. */
function setKeyOf(file: Judged): string | Judged {
  const { rest, part } = splitPart(stemOf(file));
  const folder = folderOf(file.member.name).replace(/[^/]*\/$/, (last) => splitPart(last).rest);
  return part ? `${isTzx(file.member.bytes)} ${folder}${rest}`.toLowerCase() : file;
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
