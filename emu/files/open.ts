/**
 * This folder turns a user's files into something to run, for the pages, the command line and the
 * build. It unpacks them, asks the machines what each is, and joins those that make one game.
 */

import { crc32 } from "../crc32.ts";
import { InputError } from "../errors.ts";
import { grouped } from "../grouped.ts";
import type { MachineId } from "../machine.ts";
import { type Member, unpack } from "./archive.ts";
import { findCompanions } from "./companions.ts";
import { joinSets, readPlaylists } from "./disc_sets.ts";
import { joinGames } from "./game_disc.ts";
import { isGameJson, openGameFolder } from "./game_folder.ts";
import { type ExaminedFile, examineFile, orFault } from "./examine_file.ts";
import { fileNameOf, folderOf, pathKey, withoutGz } from "./paths.ts";
import { configured, hasNoProgram, imagesOf, type Program, type Surroundings } from "./program.ts";
import { readmeAmong } from "./readme.ts";
import { identifyRom, type Rom } from "./roms.ts";

export interface Contents {
  /**
   * If there are several, the user must choose between games, or between the two machines that a
   * listing suits.
   */
  programs: Program[];
  roms: Rom[];
  /** For each file that could not be used: its name, if it has one, and why. */
  faults: string[];
}

export const SUITS_BOTH = "this listing suits both BASICs: add --machine cpc or --machine sam";
const NAMES_SHOWN = 12;
const NOTHING_OF_USE = "it holds no program, disc or ROM";

/**
 * Finds the games and ROMs among some files, with the games' readmes. A file that is no program is
 * a fault only if it was given by itself, and not in an archive or a folder.
 */
export async function examineAll(
  files: readonly Member[],
  machine?: MachineId,
  surroundings: Surroundings = {},
): Promise<Contents> {
  const { programs, roms, unused } = await sortFiles(files, machine, surroundings);
  const others = unused.filter(({ isNotProgram }) => isNotProgram).map(({ member }) => member);
  for (const [game, { texts, documents }] of findCompanions(programs, others)) {
    // An old .doc file is often plain text.
    const docs = documents.filter(({ name }) => /\.doc$/i.test(name));
    const readme = await readmeAmong([...texts, ...docs], game.name);
    if (readme && !game.folder) game.readme = readme;
  }
  const used = [
    ...programs.flatMap(({ files, readme }) => [...files, ...readme ? [readme] : []]),
    ...roms.map(({ file }) => file),
  ];
  const faults = files.flatMap((file) => {
    const isWithin = ({ name }: { name: string }): boolean =>
      files.length === 1 || `${name}/`.startsWith(`${withoutGz(file.name)}/`) ||
      name.startsWith(`${file.name}/`);
    const own = unused.filter(({ member }) => isWithin(member));
    const broken = own.filter(({ isNotProgram }) => !isNotProgram);
    if (broken.length > 0 || used.some(isWithin) || file.name.includes("/")) return broken;
    const isPacked = own.some(({ member }) => member.name !== withoutGz(file.name));
    return isPacked ? [{ member: file, programs: [], fault: NOTHING_OF_USE }] : own;
  }).map(({ member: { name }, fault }) => name ? `${name}: ${fault}` : fault!);
  return { programs, roms, faults };
}

export interface Sorted {
  programs: Program[];
  roms: (Rom & { file: Member })[];
  /** The files that gave no program and are part of none, each with the reason. */
  unused: ExaminedFile[];
  /** The files whose programs are the same as an earlier file's. */
  copies: Member[];
}

/** Unpacks some files and sorts them by their content. `wanted` is the machine that the user named. */
export async function sortFiles(
  files: readonly Member[],
  wanted: MachineId | undefined,
  surroundings: Surroundings,
): Promise<Sorted> {
  const examined: ExaminedFile[] = [];
  let members: Member[] = [];
  for (const file of files) {
    members.push(...await orFault(file, examined, () => unpack(file)) ?? []);
  }

  const programs: Program[] = [];
  for (const json of members) {
    if (!await isGameJson(json)) continue;
    const own = members.filter(({ name }) => name.startsWith(folderOf(json.name)));
    const game = await orFault(json, examined, () => openGameFolder(json, own, wanted));
    if (game) programs.push(game);
    members = members.filter((member) => folderOf(member.name) !== folderOf(json.name));
  }

  const roms: Sorted["roms"] = [];
  for (const member of members) {
    const rom = identifyRom(member.bytes);
    const insist = !!wanted && files.length === 1 && member.name === withoutGz(files[0].name);
    if (rom) roms.push({ ...rom, file: member });
    else examined.push(await examineFile(member, wanted, insist, surroundings.name));
  }

  // A file that a program asks for is no longer unused.
  const parts = new Set<Member>();
  const byPath = new Map(members.map((member) => [pathKey(member.name), member]));
  const readerFor = (name: string | undefined) => async (path: string) => {
    const member = byPath.get(pathKey(folderOf(name ?? "") + path));
    if (member) parts.add(member);
    return member?.bytes ?? await surroundings.read?.(path);
  };
  joinSets(examined, await readPlaylists(examined, wanted, surroundings));
  for (const game of withoutCopies(withNeighboursMachine(await joinGames(examined), folderOf))) {
    const around = { ...surroundings, read: readerFor(game.name) };
    const program = await orFault(game.files[0], examined, () => configured(game, wanted, around));
    if (!program) continue;
    programs.push(program);
    for (const file of program.files) parts.add(file);
  }
  const left = examined.filter(({ member }) => !parts.has(member));
  const unused = left.filter(({ fault }) => fault);
  const isCopy = ({ member }: ExaminedFile): boolean =>
    !unused.some((file) => file.member === member);
  return { programs, roms, unused, copies: left.filter(isCopy).map(({ member }) => member) };
}

/** Examines one file that has no name. Throws `InputError` if it holds nothing of use. */
export function examine(bytes: Uint8Array, machine?: MachineId): Promise<Contents> {
  return examineAll([{ name: "", bytes }], machine).then(requireSomething);
}

function requireSomething(contents: Contents): Contents {
  const { programs, roms, faults } = contents;
  if (programs.length + roms.length > 0) return contents;
  throw new InputError(faults.join("; ") || NOTHING_OF_USE);
}

/**
 * Settles the machine for listings that suit either BASIC, by following the other programs in the
 * same place.
 */
export function withNeighboursMachine(
  programs: Program[],
  placeOf: (name: string) => string,
): Program[] {
  const keyOf = ({ machine, name = "" }: Program): string => `${machine} ${placeOf(name)}`;
  const byFile = [...grouped(programs, ({ files }) => files[0]).values()];
  const settled = new Set(byFile.filter(({ length }) => length === 1).flat().map(keyOf));
  return byFile.flatMap((choices) => {
    const likely = choices.filter((choice) => settled.has(keyOf(choice)));
    return likely.length > 0 ? likely : choices;
  });
}

/** Drops duplicate programs, such as one that comes with its source. Blank discs are all kept. */
function withoutCopies(programs: Program[]): Program[] {
  if (programs.length < 2) return programs;
  const seen = new Set<string>();
  return programs.filter((program) => {
    if (hasNoProgram(program.disc)) return true;
    const key = [
      program.machine,
      ...imagesOf(program).flatMap((bytes) => [bytes.length, crc32(bytes)]),
    ].join();
    return !seen.has(key) && seen.add(key);
  });
}

/**
 * Opens one program. Where there is a choice, it throws an error that names the option to give.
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
  const [member, start] = splitWanted(programs.flatMap(namesOf), wanted);
  const left = programs.filter((each) => member === undefined || namesOf(each).includes(member));
  const names = [...new Set(left.map(({ name }) => name ?? ""))];
  if (names.length > 1) throw choiceOf("it", names, wanted);
  if (left.length > 1) throw new InputError(SUITS_BOTH);
  const program = { ...await startingFrom(left[0], member), notes: [...left[0].notes, ...faults] };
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

function namesOf({ name, files, otherDiscs }: Program): string[] {
  const discs = otherDiscs ? [files[0], ...otherDiscs].map((disc) => disc.name) : [];
  return name ? [name, ...discs] : discs;
}

/** If `name` is one of the program's other discs, that disc becomes the first. */
async function startingFrom(program: Program, name: string | undefined): Promise<Program> {
  const { files, media, machine, otherDiscs = [] } = program;
  const at = otherDiscs.findIndex((disc) => disc.name === name);
  if (at < 0) return program;
  const [chosen] = (await examineFile(otherDiscs[at], machine)).programs;
  return { ...chosen, otherDiscs: otherDiscs.with(at, { ...files[0], bytes: media.bytes }) };
}

function splitWanted(names: string[], wanted?: string): [member?: string, start?: string] {
  if (wanted === undefined) return [];
  const asked = `${wanted.toLowerCase()}/`;
  for (const spell of [(name: string) => name, fileNameOf]) {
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
