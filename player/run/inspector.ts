/** Looks into a program that was not written for Inlay: at its variables and its screen. */

import { type Driven, runFrames, tap } from "../../emu/headless.ts";
import { loadVariables } from "../../emu/load.ts";
import type { Machine, MachineId, Media } from "../../emu/machine.ts";
import { readValue, writeValue } from "../../emu/values/entry.ts";
import { showsPicture } from "../../emu/values/picture.ts";
import { type Place, unscaled } from "../../emu/values/place.ts";
import type { Variables } from "../../emu/variables.ts";
import { calculate } from "./formula.ts";
import type { Formula } from "./game.ts";
import { runWithPresets } from "./presets.ts";
import type { Cartridge, Opening, Run } from "./run.ts";
import { FRAMES_PER_PICTURE, Watch } from "./watch.ts";

const FRAMES_PER_TEXT = 25;
/** Two minutes, besides the time that a tape takes. */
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

  /** Returns NaN if there is no such variable now. */
  read(run: Run, place: Place | Formula): number {
    if ("value" in place) return calculate(place.value, (name) => run.value(name));
    return readValue(run.machine, this.language, place);
  }

  write(machine: Machine, place: Place, value: number): void {
    writeValue(machine, this.language, place, value);
  }

  /**
   * The program with the opening's values in place of its own. A variable does not exist until the
   * program sets it, and may be used within the same frame, so it cannot be poked as memory is.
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

  /** Names the question that never came, if any. The machine is then as it was before the wait. */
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
      // Nothing has been drawn before the first frame.
      if (picture) runFrames(driven, step);
      for (let waited = 0; !isAsked(); waited += step) {
        if (waited === LONGEST_WAIT_FRAMES) {
          machine.restore(before);
          return text ?? `the picture of answers.${index}`;
        }
        runFrames(driven, step);
      }
      // A program often empties the keyboard's buffer between asking and listening.
      runFrames(driven, FRAMES_PER_TEXT);
      for (const chord of chords) tap(driven, chord, TAP_FRAMES);
    }
  }

  /** Tests for words in a row of the present screen, which is read once, and only if asked. */
  screenOf(machine: Machine): (words: string) => boolean {
    let screen: string | undefined;
    return (words) => (screen ??= plain(machine.screenText().join("\n"))).includes(plain(words));
  }
}

/** Titles are often spaced out, and few remember a message's case. */
function plain(text: string): string {
  return text.replaceAll(" ", "").toUpperCase();
}
