/** Turns the play so far into game.json's scenes and answers. */

import { InputError } from "../../emu/errors.ts";
import { type Hold, NO_OUTPUTS, runFrames, type Steps } from "../../emu/headless.ts";
import { keyNames } from "../../emu/keys.ts";
import type { Machine } from "../../emu/machine.ts";
import { LONGEST_SCENE_FRAMES } from "../declarations/schema.ts";
import type { Scene, Values } from "../run/game.ts";
import { type Cartridge, EVENT_LENGTH, Run } from "../run/run.ts";
import { type Past, withoutStorage } from "./past.ts";
import { phrasesOn, recordsOf, type Sign, tilesOn } from "./signs.ts";

export interface WrittenScene {
  settings?: Values;
  seed?: number;
  keys?: string[];
  frames: number;
}

export type WrittenAnswer = Sign & { keys: string[] };

const MOST_ANSWERS = 12;
const TILES = { columns: 5, rows: 10 };
/** Text counts as the question that a key answered only if it had been on the screen this long. */
const READING_FRAMES = 20;
/** A key that comes this soon after another is part of the same answer. */
const TYPING_FRAMES = 40;
const STEP_FRAMES = 10;

/** The scene that a "Try it" starts from. */
export async function situationUpTo(past: Past, frame: number): Promise<WrittenScene> {
  return written(past.run, await holdsUpTo(past, frame), frame);
}

/**
 * Returns the scene for a poster or a figure. Such a scene does not count the frames in which a
 * tape is loading.
 */
export async function stillUpTo(past: Past, frame: number): Promise<WrittenScene> {
  const holds = await holdsUpTo(past, frame);
  if (!past.run.tape) return written(past.run, holds, frame);
  let counted = 0;
  const counts = await past.visit(
    { from: 0, to: frame, every: 1 },
    ({ tape }) => tape!.isLoading ? counted : counted++,
  );
  const moved = holds.map(({ key, down, up }) => ({ key, down: counts[down], up: counts[up] }));
  return written(past.run, moved.filter(({ down, up }) => up > down), counts[frame]);
}

/** Plays a poster's or a figure's scene as the build does, a little at a time. */
export function* playingStill(cartridge: Cartridge, scene: Scene): Steps<Machine> {
  const { settings, seed, holds, frames } = scene;
  const run = new Run(withoutStorage({ cartridge }), { settings, seed, kept: {} });
  for (let done = 0; done < frames; done += STEP_FRAMES) {
    for (; run.tape?.isLoading; yield) run.machine.runFrame(NO_OUTPUTS);
    const ahead = holds.map(({ key, down, up }) => ({ key, down: down - done, up: up - done }));
    runFrames(run, Math.min(STEP_FRAMES, frames - done), ahead);
    yield;
  }
  return run.machine;
}

/**
 * Turns the keys pressed so far into start-up answers. Each answer waits for whatever had most
 * recently appeared on the screen when its key was pressed.
 */
export async function answersUpTo(past: Past, frame: number): Promise<WrittenAnswer[]> {
  const holds = await holdsUpTo(past, frame);
  if (holds.length === 0) throw new InputError("no key has been pressed yet in this round");
  const answers: WrittenAnswer[] = [];
  for (const [index, { key, down }] of holds.entries()) {
    const last = holds[index - 1]?.down ?? -Infinity;
    const sign = down - last > TYPING_FRAMES && await questionAt(past, down, last);
    // Keys that follow one another on one screen, as in typing a name, are one answer.
    if (sign) answers.push({ ...sign, keys: [key] });
    else if (answers.length > 0) answers.at(-1)!.keys.push(key);
    else {throw new InputError(
        `the screen was blank when ${key} was pressed, so it cannot be waited for`,
      );}
    if (answers.length > MOST_ANSWERS) {
      throw new InputError("too much has been played. Restart, and go only as far as the start");
    }
  }
  return answers;
}

async function questionAt(past: Past, frame: number, after: number): Promise<Sign | undefined> {
  const [[phrases, tiles]] = await past.visit(
    { from: frame, to: frame, every: 1 },
    ({ machine }) => [
      phrasesOn({ rows: machine.screenText() }),
      tilesOn(machine, TILES.columns, TILES.rows),
    ],
  );
  const records = (await recordsOf(past, [...phrases, ...tiles], frame))
    .filter(({ since, earlier }) =>
      since > after && since <= frame - READING_FRAMES && !(earlier! > after)
    )
    .sort((a, b) => b.since - a.since);
  // A program reads keys once it has finished drawing, so the newest sign is the one to wait for.
  // Text is preferred to a picture.
  return (records.find(({ sign }) => sign.text) ?? records.at(0))?.sign;
}

async function holdsUpTo(past: Past, frame: number): Promise<Hold[]> {
  await past.catchUp();
  if (frame > LONGEST_SCENE_FRAMES) throw new InputError("this round is too long. Restart first");
  if (!past.isWhole) {
    throw new InputError("this round does not play the same again from its start. Restart first");
  }
  const { journal: { inputs, events }, machine: { spec } } = past.run;
  const keys = keyNames(spec);
  const holds: Hold[] = [];
  for (let at = 0; at < events.length && events[at] < frame; at += EVENT_LENGTH) {
    const key = inputs[events[at + 1]];
    if (!keys.includes(key)) {
      throw new InputError(
        "this round had a POKE, a held value, or a change of setting or disc. Restart first",
      );
    }
    if (events[at + 2]) holds.push({ key, down: events[at], up: frame });
    else holds.findLast((hold) => hold.key === key)!.up = events[at];
  }
  return holds.filter(({ down, up }) => up > down);
}

function written(
  { opening: { settings, seed } }: Run,
  holds: Hold[],
  frames: number,
): WrittenScene {
  return {
    settings: Object.keys(settings).length > 0 ? settings : undefined,
    seed,
    keys: holds.length > 0 ? holds.map(({ key, down, up }) => `${key}@${down}-${up}`) : undefined,
    frames,
  };
}
