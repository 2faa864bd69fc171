import type { Setup } from "../analyser.ts";
import type { Stated } from "../chip8/stated.ts";
import { InputError } from "../errors.ts";
import type { DiscContents } from "../formats.ts";
import { loadAnalyser } from "../load.ts";
import type { MachineId } from "../machine.ts";
import { MACHINES } from "../machines.ts";
import type { Member } from "./archive.ts";
import { stemOfFile } from "./paths.ts";
import { textOf } from "./text.ts";

export interface Readme {
  /** The readme's path among the files that were given. */
  name: string;
  text: string;
  /** The file as it came, if the text had to be read by guessing its code page. */
  original?: { codePage: string; bytes: Uint8Array };
}

/** One thing that a file holds, ready to run on one machine. */
export interface Program extends Setup {
  /** Its path among the files that were given, and inside any zip. */
  name?: string;
  /** The unpacked files that it is made of, its own first. */
  files: Member[];
  readme?: Readme;
  /** The tidied listing or assembler source, if the file was text. */
  source?: string;
  /** What can be started, if the media is a disc. */
  disc?: DiscContents;
  /** The game's further discs or sides, in order. */
  otherDiscs?: Member[];
  /** True if the program may load files that did not come with it. */
  loadsFiles?: boolean;
  /** For a ready game folder: its game.json, of which little has been checked, and its manual. */
  folder?: { declared: Record<string, unknown>; manual?: string };
}

/** What is known of a program beyond the files that were given. */
export interface Surroundings {
  /** The name of a file that was given with none. */
  name?: string;
  /** Reads a file by its path from the program's folder, if it is there. Throws `InputError`. */
  read?(path: string): Uint8Array | undefined | Promise<Uint8Array | undefined>;
  stated?: Stated;
}

/**
 * Lets the program's machine decide how to run it, such as with which CHIP-8 quirks. Throws
 * `InputError`.
 */
export async function configured(
  program: Program,
  wanted: MachineId | undefined,
  { name = "", read, stated }: Surroundings,
): Promise<Program> {
  const readText = async (path: string): Promise<string | undefined> => {
    const bytes = await read?.(path);
    return bytes && (await textOf(bytes)).text;
  };
  const { configure } = await loadAnalyser(program.machine);
  const stem = stemOfFile(program.name ?? name);
  return { ...program, ...await configure?.(program, { stem, wanted, stated, readText }) };
}

/** Two programs are the same game if these bytes are the same. */
export function imagesOf({ media, otherDiscs = [] }: Program): Uint8Array[] {
  return [media, ...otherDiscs].map(({ bytes }) => bytes);
}

/** What is known of a program from one file's bytes alone. */
export type BareProgram = Omit<Program, "name" | "files" | "readme">;

export function wrongMachine(what: string, machine: MachineId): InputError {
  return new InputError(`this is ${what}, which the ${MACHINES[machine].shortName} cannot run`);
}

/** Whether the user should say which of a disc's programs to start. */
export function needsProgramChoice(disc: DiscContents | undefined): disc is DiscContents {
  return disc !== undefined && !disc.certain && disc.programs.length > 1;
}

/** Whether a disc is blank, or holds only data for another disc's program. */
export function hasNoProgram(disc: DiscContents | undefined): boolean {
  return disc?.programs.length === 0 && !disc.bootsItself;
}
