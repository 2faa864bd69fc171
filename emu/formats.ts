/** What each machine knows about its files. Pages that only play a game never load this. */

import type { Media } from "./machine.ts";
import type { CarryFiles } from "./media/carry_files.ts";

export interface DiscContents {
  /** The files that a user could start, best first. */
  programs: string[];
  /** False when several are equally likely, so that the user should choose. */
  certain: boolean;
  /** The disc starts from its boot sector, whatever files it has. */
  bootsItself?: boolean;
  /** The disc has no directory, as when a game reads its second side by the track. */
  lacksDirectory?: boolean;
}

/** A line that a machine will store, but that fails when it runs. `row` counts from 1. */
export interface BadLine {
  row: number;
  reason: string;
}

export interface DiscFile {
  /** The file's name, as the program that loads it spells it. */
  name: string;
  bytes: Uint8Array;
  /**
   * `program` is tokenised BASIC to run, `lines` is tokenised BASIC to merge, and `data` is
   * unchanged.
   */
  kind: "program" | "lines" | "data";
}

export interface Formats {
  /**
   * Assembles or tokenises source, whose lines end in LF, into `program` media.
   * Throws `SourceError`.
   */
  compile(source: string): Uint8Array;
  /** Finds syntax errors without running anything, where `compile` accepts any line. */
  check?(source: string): BadLine[];
  /** False if the program needs more than the core in built_in.ts. The default is true. */
  isPlain?(program: Uint8Array): boolean;
  /** The source of a program, where the machine can list one. */
  list?(program: Uint8Array): string;
  /**
   * Turns a file that the machine's analyser did not rule out into media, with any header removed.
   * Returns undefined if the file is not for this machine after all. Throws `InputError`.
   */
  recognise(bytes: Uint8Array, name?: string): Media | undefined;
  /** Reads a disc's directory. Throws `InputError` if the image is broken. */
  catalogue?(disc: Uint8Array): DiscContents;
  /** A disc that starts the program on a genuine machine. */
  toDisc?(program: Uint8Array, name: string): Uint8Array;
  /** A disc that starts `main`, and holds what it loads. Throws `InputError`. */
  toGameDisc?(main: DiscFile, others: DiscFile[]): Media & { kind: "disc" };
  carryFiles?: CarryFiles;
  namesHaveExtensions?: boolean;
  /** A tape that starts the program. `extension` chooses the image's format, where the machine has several. */
  toTape?(program: Uint8Array, name: string, extension?: string): Uint8Array;
}
