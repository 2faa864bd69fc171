/** Runs the explorer in the background to find a game's keys, and makes a pad of them. */

import { explore } from "../../emu/explorer/explore.ts";
import type { FoundKeys } from "../../emu/explorer/keys.ts";
import { padFor } from "../../emu/explorer/pad.ts";
import type { Walk } from "../../emu/explorer/walk.ts";
import type { Walker } from "../../emu/explorer/walker.ts";
import { MOST_BUTTONS, type Pad } from "../run/game.ts";
import { inSlices } from "../run/fast_forward.ts";
import type { Run } from "../run/run.ts";
import { copyRunInto, walkerFor } from "../run/walker_for.ts";

export interface Search extends Pick<FoundKeys, "doubt" | "needsKeyboard"> {
  pad?: Pad;
  /** The walker and its walk, which the search for a score reuses. */
  walker: Walker;
  walk: Walk;
}

export interface SearchOptions {
  readme?: string;
  /** Called with a pad as soon as play is found, and again whenever the pad improves. */
  progress?(pad: Pad): void;
}

/** Returns undefined if `isWanted` turns false before the search ends. */
export async function searchForKeys(
  run: Run,
  from: "start" | "here",
  isWanted: () => boolean,
  { readme, progress }: SearchOptions = {},
): Promise<Search | undefined> {
  const walker = walkerFor(run);
  if (from === "here") copyRunInto(walker, run);
  const steps = explore(walker, readme, (keys) => {
    const pad = padFor(keys, MOST_BUTTONS);
    if (pad && !keys.needsKeyboard) progress?.(pad);
  });
  const found = await inSlices(steps, isWanted);
  if (!found) return;
  const { keys, walk } = found;
  // If the program simply ran to its end, it has no controls to find, so no doubt is reported.
  const doubt = walk.ending && from === "start" ? undefined : keys.doubt;
  return {
    pad: padFor(keys, MOST_BUTTONS),
    doubt,
    needsKeyboard: keys.needsKeyboard,
    walker,
    walk,
  };
}
