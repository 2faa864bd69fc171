/** A round in progress, whole. docs/saves-and-links.md gives the format. */

import * as v from "valibot";
import type { Chip8Options } from "../../emu/chip8/options.ts";
import { InputError } from "../../emu/errors.ts";
import type { MachineState } from "../../emu/machine.ts";
import { gameIn, parseLink } from "../links/link.ts";
import { fingerprintOf } from "../run/fingerprint.ts";
import type { Game } from "../run/game.ts";
import type { Round } from "../run/round.ts";
import { uniqueName } from "./keys.ts";

export const SAVE_VERSION = 2;

const values = v.record(v.string(), v.number());
const isObject = (value: unknown): boolean => typeof value === "object" && value !== null;

/** What a save shares with its tail. */
export const progressFields = {
  savedAt: v.number(),
  link: v.string(),
  assisted: v.boolean(),
  course: v.optional(values),
  side: v.optional(v.string()),
  /** Absent for a user's own file, and in version 1. */
  edition: v.optional(v.string()),
  /** The engine's. */
  revision: v.number(),
  genuine: v.boolean(),
  /** Its media's. A user can give their own file others later. */
  options: v.optional(v.custom<Chip8Options>(isObject)),
  opening: v.object({ seed: v.optional(v.number()), settings: values, kept: values }),
  journal: v.object({ inputs: v.array(v.string()), events: v.array(v.number()) }),
  frame: v.number(),
  fingerprint: v.number(),
  score: v.optional(v.number()),
};

const saveSchema = v.object({
  ...progressFields,
  id: v.string(),
  /** The program and the declarations that it was played with. Discs are not copied. */
  program: v.optional(v.custom<Uint8Array>((value) => value instanceof Uint8Array)),
  game: v.custom<Game>(isObject),
  state: v.custom<MachineState>(isObject),
  /** A PNG data URL. */
  thumbnail: v.optional(v.string()),
});

export type Save = v.InferOutput<typeof saveSchema>;
export type Progress = Pick<Save, keyof typeof progressFields>;

export function progressOf(round: Round): Progress & { version: number } {
  const { run, standing: { key: _, ...standing } } = round;
  const { media } = run.cartridge;
  return {
    version: SAVE_VERSION,
    savedAt: Date.now(),
    ...standing,
    edition: run.cartridge.edition,
    revision: run.machine.spec.revision,
    genuine: run.cartridge.roms !== undefined,
    options: media?.kind === "program" ? media.options : undefined,
    opening: run.opening,
    journal: run.past(),
    frame: run.frame,
    fingerprint: fingerprintOf(run),
    score: round.score,
  };
}

export function saveOf(round: Round, thumbnail?: string): Save {
  const { game, media } = round.run.cartridge;
  return {
    ...progressOf(round),
    id: uniqueName(),
    program: media?.kind === "program" ? media.bytes : undefined,
    game,
    state: round.run.save(),
    thumbnail,
  };
}

export function readSave(stored: unknown): Save {
  return readProgress(saveSchema, stored);
}

/** Migrates and checks what came out of storage. Throws an `InputError` that says what is wrong. */
export function readProgress<Read extends Progress>(
  schema: v.GenericSchema<Read>,
  stored: unknown,
): Read {
  const { version, guest, ...fields } = { ...stored as Record<string, unknown> };
  if (Number(version) > SAVE_VERSION) {
    throw new InputError("it was made by a newer version of this site");
  }
  try {
    // Version 1 gave the user's own game a link too, for its settings, which the run also holds.
    const read = version === 1
      ? { savedAt: 0, revision: 1, ...fields, link: guest ? fields.link : "" }
      : fields;
    const progress = v.parse(schema, read);
    if (!Number.isSafeInteger(progress.frame) || progress.frame < 0) throw new RangeError();
    return { ...progress, link: gameIn(parseLink(progress.link)) };
  } catch {
    throw new InputError("it is damaged");
  }
}
