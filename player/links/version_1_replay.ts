/** Reads the replay in a version 1 link. */

import { decode } from "@msgpack/msgpack";
import * as v from "valibot";
import { journalOf } from "../run/journal_entries.ts";
import type { Replay } from "../run/playback.ts";
import { carriesValue } from "../run/run.ts";
import { unpack } from "./packing.ts";
import { encodeReplay, LONGEST_REPLAY_FRAMES, mangledReplay } from "./replay.ts";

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

/** Gives the replay in today's format, and the checksum of the program that was played. */
export async function upgradeReplay(text: string): Promise<{ packed: string; program: number }> {
  const replay = await decodeVersion1(text);
  return { packed: encodeReplay(replay), program: replay.program };
}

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
