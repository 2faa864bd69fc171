/**
 * What the pages, the build and the command line know about a machine before its code is loaded.
 */

import type { Analyser } from "./analyser.ts";
import type { Formats } from "./formats.ts";
import type { MachineSpec, StartMachine } from "./machine.ts";
import type { Variables } from "./variables.ts";

export interface Descriptor {
  spec: MachineSpec;
  /** The machine's name in a message, as in "the CPC cannot run". */
  shortName: string;
  /** The colour of the machine's pages, as 0xRRGGBB. */
  accent: number;
  /** One past the highest address that `peek` reaches. */
  addressLimit: number;
  /** Set if `peek` reaches some of the RAM only when it is given a bank. */
  banks?: { count: number; bytes: number };
  language: Basic | Assembler;
  /** The kinds of file that the machine opens, as play/ lists them. */
  opens: string;
  /** The extensions that an installed app offers to open, by media type. */
  fileTypes: Record<string, string[]>;
  /** The extension of the discs that `Formats.toDisc` makes, if the machine has a drive. */
  discExtension: string | undefined;
  /** Makes an empty formatted disc. */
  blankDisc?(): Promise<Uint8Array>;
  /** The extension of the tapes that `Formats.toTape` makes, if the machine loads any. */
  tapeExtension?: string;
  /** Undefined for a machine that never had firmware of its own. */
  roms: GenuineRoms | undefined;
  analyser(): Promise<{ analyser: Analyser }>;
  core(): Promise<{ start: StartMachine }>;
  formats(): Promise<{ formats: Formats }>;
  variables(): Promise<{ variables: Variables }>;
}

export interface Basic {
  kind: "basic";
  /** Matches any character that a BASIC string cannot hold. */
  unstorable: RegExp;
  /** What INKEY$ gives for the keys that have no character. */
  keyCodes: Record<number, string>;
  /**
   * Matches the machine's own characters above 127, which its listings write as `\{N}`. If it is
   * undefined, a listing holds each as one byte.
   */
  escapedCodes: RegExp | undefined;
}

/** Machines that share one of these objects can run each other's files. */
export interface Assembler {
  kind: "assembler";
  /** The language's name in a message, as in "this is CHIP-8 source". */
  name: string;
  /** The extension of an assembled program's file, without its dot. */
  extension: string;
}

export interface GenuineRoms {
  /** The images that make a whole set, in words that can follow "It takes". */
  whole: string;
  /**
   * Returns the name of the ROM that the bytes are, or undefined if they are not this machine's.
   */
  recognise(bytes: Uint8Array): string | undefined;
  setOf(roms: readonly { name: string; bytes: Uint8Array }[]): RomSet;
}

/**
 * `images` are the ROMs to start on, if there are enough. `lacks` says in words what is missing.
 */
export interface RomSet {
  images?: Uint8Array[];
  lacks?: string;
}
