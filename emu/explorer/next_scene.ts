/** Runs a program on until it has a use for keys, or until it is clear that it never will. */

import { hasStopped, type Steps } from "../headless.ts";
import type { Machine } from "../machine.ts";
import { type Experience, type Scene, studyScene } from "./scene.ts";
import type { Walker } from "./walker.ts";

/** A BASIC program can take over two minutes to draw its first screen. */
const LONGEST_DEAFNESS_FRAMES = 8000;
/** A program that seems deaf may be taking keys from the firmware's memory, so it is studied too. */
const DEAF_FRAMES_BETWEEN_STUDIES = 500;
/** A program that has only this many places left to go round in is finished. */
const MOST_PLACES_WHEN_HALTED = 2;
const SHORT_WAITS_FRAMES = [60, 120, 240];
/** BASIC's own last word, after which nothing on the screen is the game's. */
const PROMPT = /^(Ready|Break( in \d+)?|\d+ (OK|STOP statement|BREAK[^,]*),.*)$/;

export function hasEnded(machine: Machine): boolean {
  const lastRow = machine.screenText().findLast((row) => /[!-~]/.test(row));
  return hasStopped(machine) || isPrompt(lastRow ?? "");
}

function isPrompt(row: string): boolean {
  return PROMPT.test(row.replace(/[^ -~]/g, "").trim());
}

/** Keys that were meant for a program that has ended are typed under BASIC's prompt. */
function isAtPrompt({ takesTyping, text }: Scene): boolean {
  return takesTyping &&
    text.some((row, at) => isPrompt(row) && !/^run/i.test(text[at + 1] ?? ""));
}

/** Adds the places passed on the way to `reached`. Gives up when the walker's work reaches `mostWork`. */
export function* nextScene(
  walker: Walker,
  experience: Experience,
  reached: Set<number>,
  mostWork: number,
): Steps<Scene | undefined> {
  const waits = [...SHORT_WAITS_FRAMES];
  for (const end = walker.frames + LONGEST_DEAFNESS_FRAMES; walker.frames < end;) {
    const hasRead = yield* walker.runUntilRead(DEAF_FRAMES_BETWEEN_STUDIES);
    if (hasEnded(walker.machine) || walker.work > mostWork) return;
    const places = walker.coverage.take();
    for (const place of places) reached.add(place);
    // The firmware's own work, such as loading a file, reaches no places at all.
    const isHalted = !hasRead && places.length > 0 && places.length <= MOST_PLACES_WHEN_HALTED;
    if (isHalted && experience.keys.size > 0) return;
    const scene = yield* studyScene(walker, experience);
    if (isAtPrompt(scene)) return;
    if (scene.controls.length > 0 || scene.takesTyping || hasRead && waits.length === 0) {
      return scene;
    }
    // It may be emptying the key buffer, or showing a message for a while.
    if (hasRead) yield* walker.run(waits.shift()!);
  }
}
