/** Encodes a round's inputs compactly enough for a link. docs/formats.md gives the format. */

import { InputError } from "../../emu/errors.ts";
import { fingerprintOf } from "../run/fingerprint.ts";
import type { Values } from "../run/game.ts";
import { type JournalEntry, journalOf } from "../run/journal_entries.ts";
import type { Replay } from "../run/playback.ts";
import { carriesValue, EVENT_LENGTH, type Run } from "../run/run.ts";
import { fromBase64Url, toBase64Url } from "./base64.ts";
import { type Coder, encodeNumbers, numberDecoder } from "./number_coder.ts";

/** The longest replay, two hours at 60 frames a second. Opening a link runs all of its frames. */
export const LONGEST_REPLAY_FRAMES = 432_000;
/** The longest match, a day at 60 frames a second. Each link must hold the whole match so far. */
export const LONGEST_MATCH_FRAMES = 5_184_000;
const MOST_ENTRIES = 100_000;
const LONGEST_LIST = 500;

export function replayOf(run: Run): Replay {
  return {
    opening: run.opening,
    journal: run.past(),
    frames: run.frame,
    genuine: run.cartridge.roms !== undefined,
    ending: fingerprintOf(run),
  };
}

export function encodeReplay(replay: Replay): string {
  return toBase64Url(encodeNumbers((code) => codeReplay(code, replay)));
}

export function decodeReplay(text: string, mostFrames = LONGEST_REPLAY_FRAMES): Replay {
  try {
    const replay = codeReplay(numberDecoder(fromBase64Url(text)));
    if (replay.frames <= mostFrames) return replay;
  } catch {
    // Any decoding error is reported below as a mangled replay.
  }
  throw mangledReplay();
}

/**
 * Defines the format for both directions. It encodes `given`, or decodes a replay if `given` is
 * absent.
 */
function codeReplay(code: Coder, given?: Replay): Replay {
  const list = <Item>(items: Item[] = [], each: (item?: Item) => Item, most = LONGEST_LIST) => {
    const length = code("length", items.length);
    if (length > most) throw mangledReplay();
    return Array.from({ length }, (_, index) => each(items[index]));
  };
  const text = (value = ""): string =>
    list(value.split(""), (letter) => String.fromCharCode(code("letter", letter?.charCodeAt(0))))
      .join("");
  const values = (all: Values = {}): Values =>
    Object.fromEntries(list(Object.entries(all), (pair) => [text(pair?.[0]), code("", pair?.[1])]));

  const seed = code("", (given?.opening.seed ?? -1) + 1) - 1;
  const [settings, kept] = [values(given?.opening.settings), values(given?.opening.kept)];
  const frames = code("", given?.frames);
  const genuine = code("", given?.genuine ? 1 : 0) === 1;
  const ending = code("", given?.ending);
  const inputs = list(given?.journal.inputs, text);
  let last: JournalEntry = { input: 0, frame: 0, amount: 0 };
  const entries = list(given && entriesOf(given), (entry) => {
    const input = code(`input after ${last.input}`, entry?.input);
    const end = last.frame + (carriesValue(inputs[last.input]) ? 0 : last.amount);
    const sign = code("overlaps", entry && entry.frame < end ? 1 : 0) ? -1 : 1;
    const frame = end + sign * code("wait", entry && Math.abs(entry.frame - end));
    if (frame < last.frame) throw mangledReplay();
    const amount = code(carriesValue(inputs[input]) ? "" : "held", entry?.amount);
    return last = { input, frame, amount };
  }, MOST_ENTRIES);
  const opening = { seed: seed < 0 ? undefined : seed, settings, kept };
  return { opening, journal: journalOf(inputs, entries), frames, genuine, ending };
}

function entriesOf({ journal: { inputs, events }, frames }: Replay): JournalEntry[] {
  const entries: JournalEntry[] = [];
  const held = new Map<number, JournalEntry>();
  for (let at = 0; at < events.length; at += EVENT_LENGTH) {
    const [frame, input, value] = events.slice(at, at + EVENT_LENGTH);
    if (carriesValue(inputs[input])) {
      entries.push({ input, frame, amount: value });
    } else if (value) {
      held.set(input, entries[entries.push({ input, frame, amount: frames - frame }) - 1]);
    } else if (held.has(input)) {
      held.get(input)!.amount = frame - held.get(input)!.frame;
    }
  }
  return entries;
}

export function mangledReplay(): InputError {
  return new InputError("its replay is cut short or mangled");
}
