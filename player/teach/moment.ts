/** One frame of a round, kept so that the user can point at it after the game has moved on. */

import type { Screen } from "../../emu/values/picture.ts";
import type { Variables } from "../../emu/variables.ts";
import { type Snapshot, snapshotOf } from "../../emu/values/snapshot.ts";
import type { Values } from "../run/game.ts";
import { minutesAndSeconds } from "../run/round_words.ts";
import type { Run } from "../run/run.ts";

export interface Moment extends Screen {
  frame: number;
  /** The rows of text on the screen. */
  rows: string[];
  /** What the game's `memory` entries held. */
  values: Values;
  snapshot: Snapshot;
}

export function momentOf(run: Run, language: Variables): Moment {
  const { frame, machine, cartridge: { game } } = run;
  return {
    frame,
    spec: machine.spec,
    picture: { pixels: machine.picture.pixels.slice(), revision: frame },
    rows: machine.screenText(),
    values: Object.fromEntries(Object.keys(game.memory).map((name) => [name, run.value(name)])),
    snapshot: snapshotOf(machine, language),
  };
}

/** Formats a number of frames as minutes and seconds. */
export function clockTime(frames: number, { spec }: Pick<Screen, "spec">): string {
  return minutesAndSeconds(Math.floor(frames / spec.framesPerSecond));
}
