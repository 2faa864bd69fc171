/** Drives a machine with no browser, for the command line, the build and tests. */

import { InputError } from "./errors.ts";
import { keyNames, keysNamed } from "./keys.ts";
import type { Machine, MachineSpec, Outputs } from "./machine.ts";

export const NO_OUTPUTS: Outputs = { picture: false, sound: false };
export const PICTURE_ONLY: Outputs = { picture: true, sound: false };
export const ALL_OUTPUTS: Outputs = { picture: true, sound: true };

/** Work that yields every few frames, so that its caller can keep the page responsive. */
export type Steps<Result = void> = Generator<void, Result, void>;

/** Runs all the steps at once, for callers that have no page to keep responsive. */
export function finish<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** Runs for as long as the program is reading its tape. */
export function* loadingTape(machine: Pick<Machine, "runFrame" | "tape">): Steps {
  while (machine.tape?.isLoading) yield machine.runFrame(NO_OUTPUTS);
}

/** A machine, or something that runs one. */
export type Driven = Pick<Machine, "setKey" | "runFrame" | "tape">;

/** A key that is held from the start of frame `down` to the start of frame `up`. */
export interface Hold {
  key: string;
  down: number;
  up: number;
}

/** Reads `NAME@DOWN-UP`. A shifted character gives two holds. */
export function parseHold(spec: MachineSpec, text: string): Hold[] {
  const [, name, down, up] = text.match(/^(.+)@(\d+)-(\d+)$/) ?? [];
  if (!name) throw new InputError(`"${text}" is not NAME@DOWN-UP, such as SPACE@50-55`);
  if (Number(up) <= Number(down)) throw new InputError(`"${text}" lets go before it presses`);
  const keys = keysNamed(spec, name);
  if (!keys) {
    const names = keyNames(spec).join(" ");
    throw new InputError(`the ${spec.name} has no key "${name}"; it has ${names}`);
  }
  return keys.map((key) => ({ key, down: Number(down), up: Number(up) }));
}

/**
 * Runs `frames` frames and draws the last. Holds count from the first of these frames. Frames in
 * which a tape is loading are not counted, and do not go through `runFrame`.
 */
export function runFrames(
  machine: Driven,
  frames: number,
  holds: readonly Hold[] = [],
  // Two frames are drawn, since a picture that the program has shifted can straddle the boundary.
  runFrame = (frame: number): void =>
    machine.runFrame(frame < frames - 2 ? NO_OUTPUTS : PICTURE_ONLY),
): void {
  for (let frame = 0; frame < frames; frame++) {
    if (machine.tape) finish(loadingTape(machine));
    for (const { key, down, up } of holds) {
      if (frame !== down && frame !== up) continue;
      machine.setKey(key, holds.some((h) => h.key === key && h.down <= frame && frame < h.up));
    }
    runFrame(frame);
  }
}

/** Holds keys together for `frames`, releases them, and waits as long again. */
export function tap(machine: Driven, keys: readonly string[], frames = 4): void {
  runFrames(machine, 2 * frames, keys.map((key) => ({ key, down: 0, up: frames })));
}

/** Types on the machine's keyboard. A line feed is RETURN. */
export function typeText(machine: Machine, text: string, framesPerKey = 4): void {
  for (const character of text) {
    const keys = character === "\n" ? ["RETURN"] : machine.spec.chordFor(character);
    if (!keys) throw new InputError(`the ${machine.spec.name} cannot type "${character}"`);
    tap(machine, keys, framesPerKey);
  }
}

/** The screen's rows, right-trimmed, without the blank rows at the bottom. */
export function screenRows(machine: Machine): string[] {
  const rows = machine.screenText().map((row) => row.trimEnd());
  while (rows.at(-1) === "") rows.pop();
  return rows;
}

export function hasStopped({ stop }: Machine): boolean {
  return stop !== undefined && !stop.runsOn;
}
