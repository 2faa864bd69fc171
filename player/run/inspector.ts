/** Reads and writes the variables and screen of a program that was not written for Inlay. */

import { type Driven, runFrames, tap } from "../../emu/headless.ts";
import { loadVariables } from "../../emu/load.ts";
import type { Machine, MachineId, Media } from "../../emu/machine.ts";
import { readValue, writeValue } from "../../emu/values/entry.ts";
import { showsPicture } from "../../emu/values/picture.ts";
import { type Place, unscaled } from "../../emu/values/place.ts";
import { comparable } from "../../emu/values/screen_words.ts";
import type { Variables } from "../../emu/variables.ts";
import { calculate } from "./formula.ts";
import type { Formula } from "./game.ts";
import { runWithPresets } from "./presets.ts";
import type { Cartridge, Opening, Run } from "./run.ts";
import { FRAMES_PER_PICTURE, Watch } from "./watch.ts";

const FRAMES_PER_TEXT = 25;
/** How long to wait for a start-up question: two minutes, not counting tape loading. */
const LONGEST_WAIT_FRAMES = 6000;
const TAP_FRAMES = 6;

export async function loadInspector(machine: MachineId): Promise<Inspector> {
  return new Inspector(await loadVariables(machine));
}

export class Inspector {
  constructor(readonly language: Variables) {}

  watch(run: Run): Watch {
    return new Watch(run);
  }

  /** Returns NaN for a variable that does not exist at present. */
  read(run: Run, place: Place | Formula): number {
    if ("value" in place) return calculate(place.value, (name) => run.value(name));
    return readValue(run.machine, this.language, place);
  }

  write(machine: Machine, place: Place, value: number): void {
    writeValue(machine, this.language, place, value);
  }

  /**
   * Returns the program patched with the opening's settings and kept values. The program is patched
   * because a BASIC variable cannot be poked: it does not exist until the program sets it, and the
   * program may use it within that same frame.
   */
  preset({ game, media }: Cartridge, { settings, kept }: Opening): Media | undefined {
    if (media?.kind !== "program") return media;
    let { bytes } = media;
    for (const [name, value] of Object.entries({ ...kept, ...settings })) {
      const place = game.memory[name] ?? game.settings[name];
      if (!place || !("variable" in place)) continue;
      const to = Math.min(unscaled(value, place), this.language.largest(place.variable));
      const from = game.settings[name] && unscaled(game.settings[name].default, place);
      bytes = this.language.preset(bytes, place.variable, to, from) ?? bytes;
    }
    return { ...media, bytes };
  }

  /**
   * Answers the game's start-up questions. If a question never appears, this restores the machine
   * to where the wait began, and returns the question's text.
   */
  answer(run: Run): string | undefined {
    const { machine, cartridge: { game: { answers = [] } } } = run;
    const driven: Driven = {
      tape: machine.tape,
      setKey: (key, down) => machine.setKey(key, down),
      runFrame: (outputs) => runWithPresets(run, outputs),
    };
    for (const [index, { text, picture, chords }] of answers.entries()) {
      const before = machine.save();
      const isAsked = (): boolean =>
        (!picture || showsPicture(machine, picture)) && (!text || this.screenOf(machine)(text));
      const step = picture ? FRAMES_PER_PICTURE : FRAMES_PER_TEXT;
      // A picture cannot be checked until some frames have been drawn.
      if (picture) runFrames(driven, step);
      for (let waited = 0; !isAsked(); waited += step) {
        if (waited === LONGEST_WAIT_FRAMES) {
          machine.restore(before);
          return text ?? `the picture of answers.${index}`;
        }
        runFrames(driven, step);
      }
      // The answer is delayed, since programs often flush the keyboard buffer just after printing a
      // question.
      runFrames(driven, FRAMES_PER_TEXT);
      for (const chord of chords) tap(driven, chord, TAP_FRAMES);
    }
  }

  /** Returns a test for words on the present screen. The screen is read on the first call only. */
  screenOf(machine: Machine): (words: string) => boolean {
    let screen: string | undefined;
    return (words) =>
      (screen ??= comparable(machine.screenText().join("\n"))).includes(comparable(words));
  }
}
