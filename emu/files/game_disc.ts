/** Puts a program on one disc with the files that it loads. */

import { ascii } from "../bytes.ts";
import { InputError } from "../errors.ts";
import type { DiscFile, Formats } from "../formats.ts";
import { grouped } from "../grouped.ts";
import { loadFormats } from "../load.ts";
import { readHeader } from "../media/amsdos_header.ts";
import { type Load, loadsIn } from "../listing/loads.ts";
import { type ExaminedFile, examineFile } from "./examine_file.ts";
import { fileNameOf, folderOf, withoutExtension } from "./paths.ts";
import type { Program } from "./program.ts";

/** A file that a program loads, with the command that loads it. */
interface Part extends Load {
  file: ExaminedFile;
}

/** The files that one program loads directly. */
interface Needs {
  parts: Part[];
  /** The names that it loads but that no file has. */
  missing: string[];
  saved: string[];
  loadsFiles: boolean;
}

/** A program, with its own needs and those of every file that it loads. */
interface Game extends Needs {
  program: Program;
  file: ExaminedFile;
}

/**
 * The most files that a disc's directory holds. In a folder with more, only files that are named
 * outright are joined.
 */
const MOST_FILES = 80;
const CUSTOMARY_START = /^(dis[ck]|menu|run|start|boot|auto|load|main|game)/i;
/**
 * A file counts as loaded if its name appears in machine code. Names shorter than this would appear
 * by chance.
 */
const SHORTEST_NAME_IN_CODE = 4;

const nameOf = ({ member }: ExaminedFile): string => fileNameOf(member.name);

/** Lists the programs among some files. A file that another loads is part of that one's disc. */
export async function joinGames(files: readonly ExaminedFile[]): Promise<Program[]> {
  const games: Game[] = [];
  const folders = grouped(files, ({ member }) => folderOf(member.name));
  const known = new Map<Program | ExaminedFile, Needs>();
  for (const file of files) {
    const beside = folders.get(folderOf(file.member.name))!;
    for (const program of file.programs) {
      const formats = await loadFormats(program.machine);
      games.push(gameOf(program, file, (loader) => {
        const basic = basicIn(loader, program);
        const key = basic ?? loader;
        if (!formats.toGameDisc) return undefined;
        if (!known.has(key)) known.set(key, needsOf(loader, basic, beside, formats));
        return known.get(key);
      }));
    }
  }
  // The program that loads the most files comes first. Among programs that load each other, a name
  // such as "menu" wins.
  const rank = ({ parts, file }: Game): number =>
    2 * new Set([file, ...parts.map((part) => part.file)]).size +
    +CUSTOMARY_START.test(nameOf(file));
  const joined = new Map<Game, Program>();
  const taken = new Set<ExaminedFile>();
  for (const game of games.toSorted((a, b) => rank(b) - rank(a))) {
    if (taken.has(game.file)) continue;
    const program = await onDisc(game);
    joined.set(game, program);
    for (const { file } of game.parts) {
      if (file !== game.file && program.files.includes(file.member)) taken.add(file);
    }
  }
  return games.flatMap((game) => joined.get(game) ?? []);
}

function gameOf(
  program: Program,
  file: ExaminedFile,
  needsFor: (loader: ExaminedFile) => Needs | undefined,
): Game {
  const all: Needs[] = [];
  // A Set's iterator also visits what is added on the way.
  const reached = new Set([file]);
  for (const loader of reached) {
    const needs = reached.size <= MOST_FILES && needsFor(loader);
    if (!needs) break;
    all.push(needs);
    for (const part of needs.parts) reached.add(part.file);
  }
  const saved = all.flatMap((needs) => needs.saved);
  const missing = new Set(all.flatMap((needs) => needs.missing));
  return {
    program,
    file,
    parts: reached.size > 1 ? all.flatMap(({ parts }) => parts) : [],
    missing: [...missing].filter((name) => !saved.includes(name.toUpperCase())),
    saved,
    loadsFiles: all.some(({ loadsFiles }) => loadsFiles),
  };
}

function needsOf(
  loader: ExaminedFile,
  basic: Program | undefined,
  beside: ExaminedFile[],
  formats: Formats,
): Needs {
  const listing = basic && (basic.source ?? formats.list?.(basic.media.bytes));
  const { named, pieces, saved } = loadsIn(listing ?? "");
  const code = listing
    ? ""
    : ascii(readHeader(loader.member.bytes)?.body ?? new Uint8Array()).toUpperCase();
  const loads = named.slice(0, MOST_FILES).map((load) => ({
    ...load,
    file: fileCalled(load.name, beside),
  }));
  const guessed = beside.length > MOST_FILES
    ? []
    : beside.filter((other) => other !== loader && isHinted(other, pieces, code));
  return {
    parts: [
      ...loads.flatMap(({ file, ...load }) => file ? { ...load, file } : []),
      ...guessed.map((file) => ({ file, name: nameOnDisc(file, formats), command: "LOAD" })),
    ],
    missing: loads.filter(({ file, command }) => !file && command !== "OPENIN").map(({ name }) =>
      name
    ),
    saved: saved.map((name) => name.toUpperCase()),
    loadsFiles: named.length + pieces.length + code.length > 0,
  };
}

function basicIn({ programs }: ExaminedFile, { machine }: Program): Program | undefined {
  return programs.find((each) => each.machine === machine && each.media.kind === "program");
}

/**
 * Whether a file can go on a disc. Disc and tape images cannot. Loose machine code can, although it
 * opens as a disc.
 */
function canBePart({ programs, member }: ExaminedFile): boolean {
  return programs.every(({ media }) => media.kind === "program" || media.bytes !== member.bytes);
}

/** Finds the file that a program asks for, which has usually gained an extension on a PC. */
function fileCalled(name: string, files: ExaminedFile[]): ExaminedFile | undefined {
  const wanted = name.toUpperCase().replace(/\.$/, "");
  const named = (spell: (name: string) => string): ExaminedFile[] =>
    files.filter((file) => canBePart(file) && spell(nameOf(file)).toUpperCase() === wanted);
  const likelihood = (file: ExaminedFile): number =>
    2 * +/\.(bas|bin)$/i.test(nameOf(file)) + +(file.programs.length > 0);
  return named((name) => name)[0] ??
    named(withoutExtension).sort((a, b) => likelihood(b) - likelihood(a))[0];
}

function isHinted(file: ExaminedFile, pieces: string[], code: string): boolean {
  const stem = withoutExtension(nameOf(file)).toUpperCase();
  const begins = (piece: string): boolean => {
    const start = withoutExtension(piece).toUpperCase();
    return stem.startsWith(start) && /^[\d_-]*.?$/.test(stem.slice(start.length));
  };
  const isInCode = stem.length >= SHORTEST_NAME_IN_CODE && code.includes(stem);
  return canBePart(file) && (pieces.some(begins) || isInCode);
}

function nameOnDisc(file: ExaminedFile, { namesHaveExtensions }: Formats): string {
  return namesHaveExtensions ? nameOf(file) : withoutExtension(nameOf(file));
}

async function onDisc({ program, file, parts, missing, loadsFiles }: Game): Promise<Program> {
  const notes = [...program.notes];
  if (missing.length > 0) {
    const names = missing.map((name) => `"${name}"`).join(", ");
    notes.push(`it loads ${names}: open the files together, or as a folder or zip`);
  }
  if (parts.length === 0) return { ...program, loadsFiles, notes };

  if (new Set(parts.map((part) => part.file)).size >= MOST_FILES) {
    return { ...program, notes: [...notes, "it loads more files than a disc holds"] };
  }

  const { toGameDisc, catalogue } = await loadFormats(program.machine);
  const others = new Map<string, DiscFile>();
  for (const { file: part, name, command } of parts) {
    // The part is examined again for this machine, since alone its keywords may suggest the other
    // BASIC.
    const examined = command === "OPENIN"
      ? undefined
      : await examineFile(part.member, program.machine);
    const basic = examined && basicIn(examined, program);
    const remarks = examined?.fault && !examined.isNotProgram
      ? [examined.fault]
      : basic?.notes ?? [];
    if (part !== file) notes.push(...remarks.map((remark) => `${nameOf(part)}: ${remark}`));
    others.set(name.toUpperCase(), {
      name,
      bytes: basic?.media.bytes ?? part.member.bytes,
      kind: !basic ? "data" : command.endsWith("MERGE") ? "lines" : "program",
    });
  }
  const isBasic = program.media.kind === "program";
  const main: DiscFile = {
    name: withoutExtension(nameOf(file)),
    bytes: isBasic ? program.media.bytes : file.member.bytes,
    kind: isBasic ? "program" : "data",
  };
  try {
    const media = toGameDisc!(main, [...others.values()]);
    const files = [...new Set([file, ...parts.map((part) => part.file)])].map(({ member }) =>
      member
    );
    const disc = { programs: catalogue!(media.bytes).programs, certain: true };
    return {
      machine: program.machine,
      name: program.name,
      media,
      files,
      disc,
      notes: [...new Set(notes)],
    };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { ...program, notes: [...notes, `its files cannot go on one disc: ${error.message}`] };
  }
}
