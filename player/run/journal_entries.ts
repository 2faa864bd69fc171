/** Builds a journal from whole key presses, which is how links and situations list their inputs. */

import { carriesValue, type Journal } from "./run.ts";

/** One key press, or one input that carries a value, such as a change of setting. */
export interface JournalEntry {
  input: number;
  frame: number;
  /** How many frames the key was held for, or the value that the input carries. */
  amount: number;
}

export function journalOf(inputs: string[], entries: JournalEntry[]): Journal {
  const events = entries.flatMap(({ input, frame, amount }) =>
    carriesValue(inputs[input])
      ? [[frame, input, amount]]
      : [[frame, input, 1], [frame + amount, input, 0]]
  );
  return { inputs, events: events.sort(([a], [b]) => a - b).flat() };
}
