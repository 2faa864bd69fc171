/**
 * Upgrades the fields of an earlier release's link, so that other code reads only today's format.
 */

import { decode } from "@msgpack/msgpack";
import * as v from "valibot";
import { editionOfProgram, FIRST_EDITION } from "../editions.ts";
import { journalOf } from "../run/journal_entries.ts";
import type { Replay } from "../run/playback.ts";
import { carriesValue } from "../run/run.ts";
import { unpack } from "./packing.ts";
import { decodeReplay, encodeReplay, LONGEST_REPLAY_FRAMES, mangledReplay } from "./replay.ts";

const whole = v.pipe(v.number(), v.safeInteger());
const count = v.pipe(whole, v.minValue(0));
const values = v.record(v.string(), count);

/** A version 1 replay. The last three lists have one item for each press or change of setting. */
const packedSchema = v.strictTuple([
  v.nullable(count), // seed
  values, // settings
  values, // kept memory
  v.pipe(count, v.maxValue(LONGEST_REPLAY_FRAMES)),
  v.boolean(), // genuine
  count, // program
  count, // ending
  v.array(v.string()), // inputs
  v.array(count), // which input
  v.array(whole), // frames since the entry before ended
  v.array(count), // frames held, or the setting's value
]);

export async function upgradeLink(fields: URLSearchParams): Promise<void> {
  if (fields.get("v") === "1") await upgradeVersion1(fields);
  // Matches had no id. The seed serves as one, since it is random and the same in all their links.
  if (fields.has("turn") && fields.has("replay")) {
    fields.set("match", String(decodeReplay(fields.get("replay")!).opening.seed));
  }
}

/**
 * Version 1 links named no edition. They open the first, unless a replay has a program checksum.
 */
async function upgradeVersion1(fields: URLSearchParams): Promise<void> {
  const asksForAGame = [...fields.keys()].some((field) =>
    /^(s\.|(try|seed|day|beat|code|edit|replay)$)/.test(field)
  );
  if (!asksForAGame) return;
  const replay = fields.has("replay") ? await decodeVersion1(fields.get("replay")!) : undefined;
  if (replay) fields.set("replay", encodeReplay(replay));
  if (fields.get("from") === "replay") fields.set("take", "0");
  fields.set("e", replay && !fields.has("code") ? editionOfProgram(replay.program) : FIRST_EDITION);
  fields.set("r", "1");
}

/** `program` is the checksum of the program that was played. */
async function decodeVersion1(text: string): Promise<Replay & { program: number }> {
  const bytes = await unpack(text);
  try {
    const [seed, settings, kept, frames, genuine, program, ending, inputs, which, waits, amounts] =
      v.parse(packedSchema, decode(bytes, { maxArrayLength: bytes.length }));
    let end = 0;
    const entries = which.map((input, index) => {
      const [frame, amount] = [v.parse(count, end + waits[index]), v.parse(count, amounts[index])];
      end = carriesValue(inputs[input]) ? frame : frame + amount;
      return { input, frame, amount };
    });
    const opening = { seed: seed ?? undefined, settings, kept };
    return { opening, journal: journalOf(inputs, entries), frames, genuine, program, ending };
  } catch {
    throw mangledReplay();
  }
}
