/** Runs a program until it next acts on keys, or until it is clear that it never will. */

import { hasStopped, type Steps } from "../headless.ts";
import type { Machine } from "../machine.ts";
import { type Scene, type StudyCache, studyScene } from "./scene.ts";
import type { Walker } from "./walker.ts";

/**
 * How long to wait for a key read. A BASIC program can take over two minutes to draw its first
 * screen.
 */
const LONGEST_WAIT_FRAMES = 8000;
/**
 * Even if no key read is seen, the program is studied this often, since it may be taking keys
 * straight from the firmware's memory.
 */
const FRAMES_BETWEEN_STUDIES = 500;
/** A program that loops through at most this many places has halted. */
const MOST_PLACES_WHEN_HALTED = 2;
const SHORT_WAITS_FRAMES = [60, 120, 240];
/** Matches BASIC's prompt or report, which shows that the program has ended. */
const PROMPT = /^(Ready|Break( in \d+)?|\d+ (OK|STOP statement|BREAK[^,]*),.*)$/;

export function hasEnded(machine: Machine): boolean {
  const lastRow = machine.screenText().findLast((row) => /[!-~]/.test(row));
  return hasStopped(machine) || isPrompt(lastRow ?? "");
}

function isPrompt(row: string): boolean {
  return PROMPT.test(row.replace(/[^ -~]/g, "").trim());
}

/** Whether the program has ended, so that keys are only being typed at BASIC's prompt. */
function isAtPrompt({ takesTyping, text }: Scene): boolean {
  return takesTyping &&
    text.some((row, at) => isPrompt(row) && !/^run/i.test(text[at + 1] ?? ""));
}

/**
 * Runs to the next scene, and adds the places that it passes to `reached`. Returns undefined if the
 * program ends or halts, or if the walker's work passes `mostWork`.
 */
export function* nextScene(
  walker: Walker,
  cache: StudyCache,
  reached: Set<number>,
  mostWork: number,
): Steps<Scene | undefined> {
  const waits = [...SHORT_WAITS_FRAMES];
  for (const end = walker.frames + LONGEST_WAIT_FRAMES; walker.frames < end;) {
    const hasRead = yield* walker.runUntilRead(FRAMES_BETWEEN_STUDIES);
    if (hasEnded(walker.machine) || walker.work > mostWork) return;
    const places = walker.coverage.take();
    for (const place of places) reached.add(place);
    // Reaching no places at all is not a halt. It means that the firmware is busy, as when loading
    // a file.
    const isHalted = !hasRead && places.length > 0 && places.length <= MOST_PLACES_WHEN_HALTED;
    if (isHalted && cache.keys.size > 0) return;
    const scene = yield* studyScene(walker, cache);
    if (isAtPrompt(scene)) return;
    if (scene.controls.length > 0 || scene.takesTyping || hasRead && waits.length === 0) {
      return scene;
    }
    // The program read keys but none had an effect. It may be emptying the key buffer or showing a
    // message, so this waits and tries again.
    if (hasRead) yield* walker.run(waits.shift()!);
  }
}
