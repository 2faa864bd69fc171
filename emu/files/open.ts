/** Turns a user's file into something to run. The pages, the command line and the build use this. */

import { crc32 } from "../crc32.ts";
import { InputError } from "../errors.ts";
import { grouped } from "../grouped.ts";
import type { MachineId } from "../machine.ts";
import { isBasic } from "../machines.ts";
import { type Member, unpack } from "./archive.ts";
import { joinSets, type Playlist } from "./disc_sets.ts";
import { joinGames } from "./game_disc.ts";
import { checkSize } from "./limits.ts";
import { judge, type Judged } from "./member.ts";
import { folderOf } from "./paths.ts";
import { filesListedIn, isPlaylist } from "./playlist.ts";
import { type Program, startsNothing, type Surroundings } from "./program.ts";
import { isText, readmeOf } from "./readme.ts";
import { identifyRom, type Rom } from "./roms.ts";

export interface Contents {
  /** Several mean that the user must choose: among games, or a listing's two machines. */
  programs: Program[];
  roms: Rom[];
  /** For each file that could not be used: its name, if it has one, and why. */
  faults: string[];
}

export const SUITS_BOTH = "this listing suits both BASICs: add --machine cpc or --machine sam";
const NAMES_SHOWN = 12;
const NOTHING_OF_USE = "it holds no program, disc or ROM";

/**
 * Finds the games and ROMs among some files, by their content. What is no program is passed over in
 * an archive or a folder, which a slash in a name marks, and is otherwise a fault.
 */
export async function examineAll(
  files: readonly Member[],
  machine?: MachineId,
  surroundings: Surroundings = {},
): Promise<Contents> {
  const given = [];
  for (const file of files) {
    given.push(await examineOne(file, machine, files.length === 1, surroundings.name));
  }
  const judged = given.flatMap(({ judged }) => judged);
  joinSets(judged, await playlistsAmong(judged, machine, surroundings));
  const games = withoutCopies(likeNeighbours(await joinGames(judged)));
  const parts = new Set(games.flatMap((game) => game.files));
  for (const [index, game] of games.entries()) {
    if (isBasic(game.machine)) continue;
    const { among, withInterpreter } = await import("./chip8_file.ts");
    const beside = game.name && among(judged.map(({ member }) => member), game.name, parts);
    games[index] = await withInterpreter(game, machine, { ...surroundings, ...beside });
  }
  const texts = judged.filter((file) => isText(file) && !parts.has(file.member));
  const programs = games.map((game) => ({ ...game, readme: readmeOf(game, games, texts) }));

  const readmes = new Set(programs.map(({ readme }) => readme?.name));
  const isUsed = ({ member, fault }: Judged): boolean =>
    !fault || parts.has(member) || readmes.has(member.name) && member.name !== "";
  const faults = given.flatMap(({ file, judged, roms }) => {
    const broken = judged.filter((each) => !isUsed(each) && !each.isOther);
    const isOfUse = broken.length + roms.length > 0 || judged.some(isUsed);
    if (isOfUse || file.name.includes("/")) return broken;
    const isPacked = judged[0]?.member.name !== withoutGz(file.name);
    return isPacked ? [{ member: file, programs: [], fault: NOTHING_OF_USE }] : judged;
  }).map(({ member: { name }, fault }) => name ? `${name}: ${fault}` : fault!);
  return { programs, roms: given.flatMap(({ roms }) => roms), faults };
}

async function examineOne(
  file: Member,
  machine: MachineId | undefined,
  isAlone: boolean,
  knownAs?: string,
): Promise<{ file: Member; judged: Judged[]; roms: Rom[] }> {
  const judged: Judged[] = [];
  const roms: Rom[] = [];
  const members = await unpacked(file).catch((error: unknown) => {
    if (!(error instanceof InputError)) throw error;
    judged.push({ member: file, programs: [], fault: error.message });
    return [];
  });
  for (const member of members) {
    const rom = identifyRom(member.bytes);
    const insist = !!machine && isAlone && member.name === withoutGz(file.name);
    if (rom) roms.push(rom);
    else judged.push(await judge(member, machine, insist, knownAs));
  }
  return { file, judged, roms };
}

/** Discs that a playlist names, and that were not given with it, are added to `files`. */
async function playlistsAmong(
  files: Judged[],
  machine: MachineId | undefined,
  { name = "", read }: Surroundings,
): Promise<Playlist[]> {
  const playlists: Playlist[] = [];
  for (const file of files.filter(({ member }) => isPlaylist(member.name || name))) {
    try {
      const listed: Judged[] = [];
      for (const member of filesListedIn(file.member, files.map(({ member }) => member), read)) {
        const given = files.find((each) => each.member === member);
        const found = given ? [given] : (await examineOne(member, machine, false)).judged;
        if (!given) files.push(...found);
        listed.push(...found);
      }
      playlists.push({ file, listed });
      file.fault = "the playlist names no disc that starts a program";
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      file.fault = error.message;
    }
    file.isOther = false;
  }
  return playlists;
}

const withoutGz = (name: string): string => name.replace(/\.gz$/i, "");

async function unpacked({ name, bytes }: Member): Promise<Member[]> {
  checkSize(bytes.length);
  const members = await unpack(bytes);
  return members.map((member) => ({
    name: withoutGz([name, member.name].filter(Boolean).join("/")),
    bytes: member.bytes,
  }));
}

/** One file with no name. Throws `InputError` if it holds nothing of use. */
export function examine(bytes: Uint8Array, machine?: MachineId): Promise<Contents> {
  return examineAll([{ name: "", bytes }], machine).then(requireSomething);
}

function requireSomething(contents: Contents): Contents {
  const { programs, roms, faults } = contents;
  if (programs.length + roms.length > 0) return contents;
  throw new InputError(faults.join("; ") || NOTHING_OF_USE);
}

/** A listing that suits either machine is for the one that the rest of its folder is for. */
function likeNeighbours(programs: Program[]): Program[] {
  const byFile = [...grouped(programs, ({ files }) => files[0]).values()];
  const settled = byFile.filter(({ length }) => length === 1).flat();
  return byFile.flatMap((choices) => {
    if (choices.length === 1) return choices;
    const beside = settled.filter(({ name = "" }) =>
      folderOf(name) === folderOf(choices[0].name ?? "")
    );
    const likely = choices.filter((choice) =>
      beside.some(({ machine }) => machine === choice.machine)
    );
    return likely.length > 0 ? likely : choices;
  });
}

/** An archive may hold a program beside its source. Two blank discs are two discs. */
function withoutCopies(programs: Program[]): Program[] {
  if (programs.length < 2) return programs;
  const seen = new Set<string>();
  return programs.filter(({ machine, disc, media: { bytes } }) => {
    if (startsNothing(disc)) return true;
    const key = `${machine} ${bytes.length} ${crc32(bytes)}`;
    return !seen.has(key) && seen.add(key);
  });
}

/**
 * For callers that cannot ask: where there is a choice, the error names the option that makes it.
 * `wanted` is a file in an archive, a program on a disc, or both as `FILE/PROGRAM`.
 */
export async function openFiles(
  files: readonly Member[],
  machine?: MachineId,
  wanted?: string,
  surroundings?: Surroundings,
): Promise<Program> {
  const { programs, roms, faults } = requireSomething(
    await examineAll(files, machine, surroundings),
  );
  if (programs.length === 0) {
    throw new InputError(`this is firmware (${roms[0].name}), not a program: give it to --rom`);
  }
  const [member, start] = splitWanted(programs, wanted);
  const left = programs.filter(({ name }) => member === undefined || name === member);
  const names = [...new Set(left.map(({ name }) => name ?? ""))];
  if (names.length > 1) throw choiceOf("it", names, wanted);
  if (left.length > 1) {
    throw new InputError(SUITS_BOTH);
  }
  const program = { ...left[0], notes: [...left[0].notes, ...faults] };
  if (start === undefined) return program;
  if (program.media.kind !== "disc") {
    throw new InputError(`--program: this is not a disc, and holds no "${start}"`);
  }
  return { ...program, media: { ...program.media, start } };
}

export function openFile(
  bytes: Uint8Array,
  machine?: MachineId,
  wanted?: string,
  surroundings?: Surroundings,
): Promise<Program> {
  return openFiles([{ name: "", bytes }], machine, wanted, surroundings);
}

function splitWanted(programs: Program[], wanted?: string): [member?: string, start?: string] {
  if (wanted === undefined) return [];
  const names = programs.flatMap(({ name }) => name ?? []);
  const asked = `${wanted.toLowerCase()}/`;
  const spellings = [
    (name: string) => name,
    (name: string) => name.slice(name.lastIndexOf("/") + 1),
  ];
  for (const spell of spellings) {
    const member = names.find((name) => asked.startsWith(`${spell(name).toLowerCase()}/`));
    if (member) return [member, wanted.slice(spell(member).length + 1) || undefined];
  }
  return [undefined, wanted];
}

export function choiceOf(holder: string, names: string[], wanted?: string): InputError {
  const more = names.length > NAMES_SHOWN ? ` and ${names.length - NAMES_SHOWN} more` : "";
  const problem = wanted === undefined ? "several programs" : `no "${wanted}"`;
  const offer = names.slice(0, NAMES_SHOWN).join(", ") + more;
  return new InputError(`${holder} holds ${problem}; choose with --program from ${offer}`);
}
