/** Checks a save that has come out of storage, and upgrades one that an earlier release wrote. */

import * as v from "valibot";
import type { Chip8Options } from "../../emu/chip8/options.ts";
import { crc32 } from "../../emu/crc32.ts";
import { InputError } from "../../emu/errors.ts";
import type { MachineState } from "../../emu/machine.ts";
import { editionOfProgram, FIRST_EDITION } from "../editions.ts";
import { formatLink, readLink } from "../links/link.ts";
import type { Game } from "../run/game.ts";
import type { Mark, Mismatch } from "../run/round.ts";
import type { RoundKind } from "../run/round_kind.ts";
import { MARK_WORDS, MISMATCH_WORDS } from "../run/round_words.ts";
import { EVENT_LENGTH, type Journal } from "../run/run.ts";
import type { LaterProgress } from "./round_list.ts";
import { eventsBefore, type Progress, type Save, SAVE_VERSION } from "./save.ts";

const isObject = (value: unknown): boolean => typeof value === "object" && value !== null;
const frameNumber = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
export const valuesSchema = v.record(v.string(), v.number());
export const marksSchema = v.array(v.picklist(Object.keys(MARK_WORDS) as Mark[]));

const progressFields = {
  version: v.number(),
  savedAt: v.number(),
  link: v.string(),
  marks: marksSchema,
  mismatch: v.optional(v.picklist(Object.keys(MISMATCH_WORDS) as Mismatch[])),
  course: v.optional(valuesSchema),
  peak: v.optional(v.number()),
  localSide: v.optional(v.string()),
  result: v.optional(
    v.object({ outcome: v.string(), won: v.boolean(), score: v.optional(v.number()) }),
  ),
  edition: v.optional(v.string()),
  engineRevision: v.number(),
  genuine: v.boolean(),
  options: v.optional(v.custom<Chip8Options>(isObject)),
  opening: v.object({ seed: v.optional(v.number()), settings: valuesSchema, kept: valuesSchema }),
  journal: v.object({ inputs: v.array(v.string()), events: v.array(v.number()) }),
  frame: frameNumber,
  fingerprint: v.number(),
  score: v.optional(v.number()),
};

const saveSchema = v.object({
  ...progressFields,
  program: v.optional(v.custom<Uint8Array>((value) => value instanceof Uint8Array)),
  game: v.custom<Game>(isObject),
  state: v.custom<MachineState>(isObject),
  thumbnail: v.optional(v.string()),
});

export const laterProgressSchema = v.object({ ...progressFields, fromFrame: frameNumber });

/** The fields of version 1 and 2 saves that the upgrade to version 3 reads. */
const earlierSchema = v.looseObject({
  version: v.picklist([1, 2]),
  savedAt: v.optional(v.number(), 0),
  link: v.string(),
  assisted: v.boolean(),
  guest: v.optional(v.boolean()),
  side: v.optional(v.string()),
  edition: v.optional(v.string()),
  revision: v.optional(v.number(), 1),
  from: v.optional(v.number()),
  opening: progressFields.opening,
});

/**
 * Validates a stored save. Like `readLaterProgress`, it throws an `InputError` that says what is
 * wrong.
 */
export function readSave(stored: unknown): Promise<Save> {
  return read(saveSchema, stored);
}

export function readLaterProgress(stored: unknown): Promise<LaterProgress> {
  return read(laterProgressSchema, stored);
}

async function read<Read>(schema: v.GenericSchema<Read>, stored: unknown): Promise<Read> {
  const version = Number((stored as Partial<Progress> | undefined)?.version);
  if (version > SAVE_VERSION) throw new InputError("it was made by a newer version of this site");
  try {
    return v.parse(schema, version < SAVE_VERSION ? await upgraded(stored) : stored);
  } catch {
    throw damaged();
  }
}

async function upgraded(stored: unknown): Promise<object> {
  const { assisted, guest, side, revision, from, ...old } = v.parse(earlierSchema, stored);
  // Version 1 stored a link even for the user's own game. That link is ignored, since it held only
  // settings, which `opening` has too.
  let kind: RoundKind = await readLink(old.version === 1 && !guest ? "" : old.link);
  const { program } = kind;
  // Earlier releases gave a match no id. The seed serves as its id, as it does when an old link is
  // upgraded.
  if (side !== undefined || kind.type === "match") {
    kind = { type: "match", program, id: String(old.opening.seed), settings: {} };
  }
  const isPlain = old.program instanceof Uint8Array && !program.edit;
  const unnamedEdition = isPlain
    ? editionOfProgram(crc32(old.program as Uint8Array))
    : FIRST_EDITION;
  const isOtherEdition = old.version === 2 && old.link.includes("&e=") &&
    program.edition !== old.edition;
  const marks: Mark[] = kind.type === "replay"
    ? ["replay", "head start"]
    : assisted
    ? ["helped"]
    : [];
  return {
    ...old,
    version: SAVE_VERSION,
    link: formatLink(kind),
    marks,
    mismatch: isOtherEdition ? "edition" : undefined,
    localSide: side,
    edition: old.version === 1 ? unnamedEdition : old.edition,
    engineRevision: revision,
    fromFrame: from,
  };
}

/** Joins a save's journal to the inputs that followed it, giving the round's latest progress. */
export function latestProgress(save: Save | undefined, later: LaterProgress): Progress {
  const { fromFrame, journal, ...progress } = later;
  const events = save?.journal.events ?? [];
  const earlier = events.slice(0, eventsBefore(events, fromFrame));
  return { ...progress, journal: { ...journal, events: [...earlier, ...journal.events] } };
}

/** Whether `later` has the same seed as `earlier`, and begins with all of its key presses. */
export function continues(
  later: Pick<Progress, "opening" | "journal">,
  earlier: Pick<Progress, "opening" | "journal">,
): boolean {
  return later.opening.seed === earlier.opening.seed &&
    pressesIn(later.journal).startsWith(pressesIn(earlier.journal));
}

/**
 * Lists a journal's presses as text, for comparison. Key releases are left out, because making a
 * link releases any key that is still held.
 */
function pressesIn({ inputs, events }: Journal): string {
  let presses = "";
  for (let at = 0; at < events.length; at += EVENT_LENGTH) {
    if (events[at + 2]) presses += `${events[at]} ${inputs[events[at + 1]]} ${events[at + 2]};`;
  }
  return presses;
}

export function damaged(): InputError {
  return new InputError("it is damaged");
}
