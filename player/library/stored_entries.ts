/** Reads and writes the library's entries in IndexedDB. */

import * as v from "valibot";
import { byQuirk, ROTATIONS, TOP_SPEED } from "../../emu/chip8/options.ts";
import { InputError } from "../../emu/errors.ts";
import type { Readme } from "../../emu/files/program.ts";
import { DIRECTIONS } from "../../emu/keys.ts";
import { MACHINE_IDS } from "../../emu/machines.ts";
import { DATABASE_KEYS } from "../store/keys.ts";
import type { Store } from "../store/store.ts";
import { type Taught, taughtSchema } from "../teach/taught.ts";

export const LONGEST_NAME = 200;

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
  /** The programs of a disc that does not show which to start. The user is asked once. */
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
  /** How a CHIP-8 file ran when it was opened, which may have been its author's choice. */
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

/** The bulky data that is stored beside an entry, and read only when the entry plays. */
export interface EntryContent {
  media: Uint8Array;
  readme?: Readme;
  taught?: Taught;
}

/** Returns the entries, most recently played first, or none if storage is denied. */
export async function readEntries({ database }: Store): Promise<Entry[]> {
  const keys = (await database.keys().catch(() => [])).filter((key) =>
    key.startsWith(DATABASE_KEYS.library(""))
  );
  const stored = await Promise.all(keys.map((key) => database.read(key)));
  return stored.filter((entry) => v.is(entrySchema, entry)).sort((a, b) => b.savedAt - a.savedAt);
}

export async function readContent(store: Store, entry: Entry): Promise<EntryContent> {
  const [media, readme, taught] = await Promise.all([
    store.database.read(DATABASE_KEYS.media(entry.id)),
    store.database.read(DATABASE_KEYS.readme(entry.id)),
    readTaught(store, entry),
  ]);
  if (!(media instanceof Uint8Array)) throw new InputError("it is no longer on this device");
  return { media, readme: v.is(readmeSchema, readme) ? readme : undefined, taught };
}

export async function readTaught(
  { database }: Store,
  { id, start }: Entry,
): Promise<Taught | undefined> {
  const stored = v.safeParse(taughtSchema, await database.read(DATABASE_KEYS.taught(id, start)));
  return stored.success ? stored.output : undefined;
}

export function writeTaught(
  { database }: Store,
  { id, start }: Entry,
  taught: Taught,
): Promise<void> {
  const key = DATABASE_KEYS.taught(id, start);
  return database.change(key, () => ({ [key]: { version: 1, savedAt: Date.now(), ...taught } }));
}

/** Stores an entry and its content in one transaction. */
export function writeEntry({ database }: Store, entry: Entry, given?: EntryContent): Promise<void> {
  const { id, savedAt } = entry;
  return database.change(DATABASE_KEYS.library(id), () => ({
    [DATABASE_KEYS.library(id)]: entry,
    ...given && { [DATABASE_KEYS.media(id)]: given.media.slice() },
    ...given?.readme && { [DATABASE_KEYS.readme(id)]: { version: 1, savedAt, ...given.readme } },
    ...given?.taught &&
      { [DATABASE_KEYS.taught(id, entry.start)]: { version: 1, savedAt, ...given.taught } },
  }));
}

/** Deletes the entry with its saves, its changed discs and its saved tape. */
export async function deleteEntry({ local, database }: Store, { id }: Entry): Promise<void> {
  const isIts = (key: string): boolean => `${key}/`.includes(`/${id}/`);
  const keys = (await database.keys()).filter(isIts);
  await database.change(id, () => Object.fromEntries(keys.map((key) => [key, undefined])));
  for (const key of local.keys().filter(isIts)) local.write(key, undefined);
}
