/**
 * Validates what the library has stored. A first visit has nothing to validate, so it does not load
 * this module.
 */

import * as v from "valibot";
import { byQuirk, ROTATIONS, TOP_SPEED } from "../../emu/chip8/options.ts";
import type { Readme } from "../../emu/files/program.ts";
import { DIRECTIONS } from "../../emu/keys.ts";
import { MACHINE_IDS } from "../../emu/machines.ts";
import { type Taught, taughtSchema } from "../teach/taught.ts";

const buttonsSchema = v.array(v.object({ key: v.string(), label: v.string() }));

const padSchema = v.object({
  directions: v.optional(v.record(v.picklist(DIRECTIONS), v.string())),
  diagonals: v.optional(v.boolean()),
  buttons: buttonsSchema,
  more: v.optional(buttonsSchema),
  grows: v.optional(v.boolean()),
});

const optionsSchema = v.object({
  quirks: v.object(byQuirk(() => v.boolean())),
  speed: v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(TOP_SPEED)),
  colours: v.optional(v.pipe(v.array(v.number()), v.length(4))),
  rotation: v.optional(v.picklist(ROTATIONS)),
});

const entrySchema = v.object({
  version: v.literal(1),
  /** When it was last played or changed. */
  savedAt: v.number(),
  /** The cartridge's id. It is derived from the content, so a file opened twice has one entry. */
  id: v.pipe(v.string(), v.startsWith("file/")),
  name: v.string(),
  /** True if the user chose the name, so that opening the file again does not change it. */
  isRenamed: v.optional(v.boolean()),
  machine: v.picklist(MACHINE_IDS),
  kind: v.picklist(["program", "disc", "tape", "snapshot"]),
  /** The program to start on a disc. */
  start: v.optional(v.string()),
  /** The disc's programs, if it is not clear which of them to start. The user is asked once. */
  programs: v.optional(v.array(v.string())),
  /** The label and length of each disc in the media, for a game on several discs. */
  discs: v.optional(v.array(v.object({ label: v.string(), length: v.number() }))),
  /** The id of a `PadChoice`. Absent until the user or the explorer has chosen. */
  pad: v.optional(v.string()),
  /** The pad that the explorer found, with any changes that the user has made. */
  ownPad: v.optional(padSchema),
  /**
   * True if the explorer chose the pad, which then applies only to the program that `start` names.
   */
  isPadFound: v.optional(v.boolean()),
  /** The quirks, speed and colours of a program for the later CHIP-8. */
  options: v.optional(optionsSchema),
  /**
   * The machine and options that a CHIP-8 file had when it was opened, which may have been its
   * author's choice.
   */
  asOpened: v.optional(
    v.object({ machine: v.picklist(MACHINE_IDS), options: v.optional(optionsSchema) }),
  ),
});

const readmeSchema = v.object({
  name: v.string(),
  text: v.string(),
  original: v.optional(v.object({ codePage: v.string(), bytes: v.instance(Uint8Array) })),
});

export type Entry = v.InferOutput<typeof entrySchema>;

export function isEntry(stored: unknown): stored is Entry {
  return v.is(entrySchema, stored);
}

export function readmeIn(stored: unknown): Readme | undefined {
  return v.is(readmeSchema, stored) ? stored : undefined;
}

export function taughtIn(stored: unknown): Taught | undefined {
  const { success, output } = v.safeParse(taughtSchema, stored);
  return success ? output : undefined;
}
