import type { Doubt } from "../chip8/choice/choose.ts";
import type { Stated } from "../chip8/stated.ts";
import { InputError } from "../errors.ts";
import type { DiscContents } from "../formats.ts";
import type { MachineId, Media } from "../machine.ts";
import { MACHINES } from "../machines.ts";
import type { Member } from "./archive.ts";

export interface Readme {
  /** Its path, like the program's. */
  name: string;
  text: string;
}

/** One thing that a file holds, ready to run on one machine. */
export interface Program {
  machine: MachineId;
  media: Media;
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
  /** It may load files that did not come with it. */
  loadsFiles?: boolean;
  /** What was left out, for the user to check. */
  notes: string[];
  /** Another way to run a CHIP-8 program, which may be the right one. */
  doubt?: Doubt;
  /** The file beside it that gave a CHIP-8 program its options. */
  optionsFile?: string;
}

/** What is known of a program beyond the files that were given. */
export interface Surroundings {
  /** For a file that was given with none. */
  name?: string;
  /** Reads a file by its path from that one's folder, if it is there. Throws `InputError`. */
  read?(path: string): Uint8Array | undefined;
  stated?: Stated;
}

/** A program as one file's bytes alone give it. */
export type BareProgram = Omit<Program, "name" | "files" | "readme">;

export function wrongMachine(what: string, machine: MachineId): InputError {
  return new InputError(`this is ${what}, which the ${MACHINES[machine].shortName} cannot run`);
}

/** Whether the user should say which of a disc's programs to start. */
export function isOpenChoice(disc: DiscContents | undefined): disc is DiscContents {
  return disc !== undefined && !disc.certain && disc.programs.length > 1;
}

/** A blank, or a disc of data for another. */
export function startsNothing(disc: DiscContents | undefined): boolean {
  return disc?.programs.length === 0 && !disc.bootsItself;
}
