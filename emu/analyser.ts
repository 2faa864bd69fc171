/** How a machine says whether a user's file is for it. emu/files/ asks every machine and compares. */

import type { Doubt } from "./chip8/choice/choose.ts";
import type { Stated } from "./chip8/stated.ts";
import type { MachineId, Media } from "./machine.ts";

/** How well a file suits a machine. */
export const Fit = {
  None: 0,
  /** Nothing rules the file out, but only a close look at its code can tell. */
  Possible: 1,
  /** The file has the shape of one of the machine's formats. */
  Likely: 2,
  /** The file has one of the machine's signatures or checksums. */
  Certain: 3,
} as const;
export type Fit = typeof Fit[keyof typeof Fit];

/** Every analyser is loaded whenever a file is opened, so each should be small and quick. */
export interface Analyser {
  /**
   * Rates how well a file suits the machine. The machines are then asked to `recognise` it, the
   * best fit first. `name` may be empty. Throws `InputError` if the file is in one of the machine's
   * formats, but damaged.
   */
  fitOf(bytes: Uint8Array, name: string): Fit;
  /**
   * Counts the statements in a text that are particular to this machine's language. Returns
   * undefined if the text is not source code for this machine at all.
   */
  countOwnStatements?(rows: readonly string[]): number | undefined;
  /** Works out how a program should be run, where its file does not say. Throws `InputError`. */
  configure?(setup: Setup, context: Context): Promise<Setup>;
}

/** What to run, and on which machine. */
export interface Setup {
  machine: MachineId;
  media: Media;
  /** What was left out or guessed, for the user to check. */
  notes: string[];
  /** Another way to run a CHIP-8 program, which may be the right one. */
  doubt?: Doubt;
  /** The file beside a CHIP-8 program that gave it its options. */
  optionsFile?: string;
}

export interface Context {
  /** The program's file name, without its folder and extension. */
  stem: string;
  /** The machine that the user asked for. */
  wanted?: MachineId;
  /** The options that the user or game.json gave. */
  stated?: Stated;
  /** Reads a text by its path from the program's folder, if it is there. Throws `InputError`. */
  readText(path: string): Promise<string | undefined>;
}
