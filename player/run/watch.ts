/**
 * Tracks the facts that cues and scores need but that cannot be read from memory alone: whether a
 * value has fallen to a number, which pictures are showing, and the last plausible score.
 */

import type { Outputs } from "../../emu/machine.ts";
import { checked, fields, list, real, record, type StateOf, text } from "../../emu/schema.ts";
import { type PictureCondition, showsPicture } from "../../emu/values/picture.ts";
import type { Game } from "./game.ts";
import { runWithPresets } from "./presets.ts";
import { isPlayed, Reading } from "./reading.ts";
import type { Run } from "./run.ts";

/**
 * Picture conditions are checked once in this many frames, since each check needs the frame drawn.
 */
export const FRAMES_PER_PICTURE = 5;

const numbers = record(real);
const STATE = fields({
  /** The last plausible reading of each watched value. */
  trusted: numbers,
  /**
   * The frame at which each value fell to its number, keyed by `fallKey`. An entry is removed when
   * the value rises again.
   */
  fellAt: numbers,
  /** The picture conditions that held at the last check, as `pictureKey` strings. */
  pictures: list(text),
});
export type WatchState = StateOf<typeof STATE>;

type Fall = [name: string, to: number];

export class Watch {
  #state: WatchState = { trusted: {}, fellAt: {}, pictures: [] };
  readonly #falls: Fall[];
  readonly #pictures: PictureCondition[];
  readonly #readings: Map<string, Reading>;

  constructor(readonly run: Run) {
    const { game } = run.cartridge;
    this.#falls = fallsIn(game);
    this.#pictures = game.cues.flatMap(({ picture }) => picture ?? []);
    const names = [game.score?.current ?? [], game.keep, this.#falls.map(([name]) => name)].flat();
    this.#readings = new Map(names.map((name) => [name, new Reading(run, name)]));
  }

  /** The last plausible reading of the score or a kept value, or NaN if there has been none. */
  trusted(name: string): number {
    return Object.hasOwn(this.#state.trusted, name) ? this.#state.trusted[name] : NaN;
  }

  hasFallen(name: string, to: number): boolean {
    return fallKey(name, to) in this.#state.fellAt;
  }

  shows(picture: PictureCondition): boolean {
    return this.#state.pictures.includes(pictureKey(picture));
  }

  /**
   * Runs a frame. The two frames before each picture check are drawn even if `outputs` says not to.
   */
  runFrame(outputs: Outputs): void {
    const mustDraw = this.#pictures.length > 0 &&
      this.run.frame % FRAMES_PER_PICTURE >= FRAMES_PER_PICTURE - 2;
    runWithPresets(this.run, mustDraw ? { ...outputs, picture: true } : outputs);
  }

  /** Call after each frame. */
  note(): void {
    for (const reading of this.#readings.values()) reading.update();
    for (const fall of this.#falls) this.#noteFall(fall);
    this.#trustPlausibleReadings();
    if (this.run.frame % FRAMES_PER_PICTURE === 0) this.#lookAtPicture();
  }

  /** Call after something other than a frame has changed the machine. */
  resume(): void {
    for (const reading of this.#readings.values()) {
      reading.update();
      reading.before = reading.now;
    }
    this.#trustPlausibleReadings();
  }

  /**
   * Continues from the watch of the game's previous declarations. A value that has fallen stays
   * fallen.
   */
  follow(older: Watch | undefined): void {
    this.restore(undefined);
    if (older) this.#state.fellAt = older.save().fellAt;
    this.resume();
  }

  save(): WatchState {
    return structuredClone(this.#state);
  }

  /** With no saved state, the machine's present values and picture are trusted. */
  restore(state: WatchState | undefined): void {
    if (state) {
      this.#state = checked(STATE, state, "watch");
      return;
    }
    const values = [...this.#readings.keys()].map((name) => [name, this.run.value(name)] as const);
    const trusted = Object.fromEntries(values.filter(([, value]) => !Number.isNaN(value)));
    this.#state = { trusted, fellAt: {}, pictures: [] };
    this.#lookAtPicture();
  }

  #trustPlausibleReadings(): void {
    const { trusted } = this.#state;
    for (const [name, reading] of this.#readings) {
      if (reading.isPlausible(trusted[name])) trusted[name] = reading.now;
    }
  }

  #noteFall([name, to]: Fall): void {
    const { run } = this;
    const { fellAt } = this.#state;
    const key = fallKey(name, to);
    const { now, before } = this.#readings.get(name)!;
    if (key in fellAt) {
      // A fall is remembered for two frames, so that it ends the round even if the value is reset.
      if (!(now <= to) && run.frame > fellAt[key] + 1) delete fellAt[key];
    } else if (now <= to && before > to && isPlayed(run) && !run.tape?.isLoading) {
      // A drop counts as a fall only if it is from a trusted value, or is by exactly 1. Any other
      // drop is the program clearing its loader's junk.
      if (before === this.trusted(name) || before === now + 1) fellAt[key] = run.frame;
    }
  }

  #lookAtPicture(): void {
    const shown = this.#pictures.filter((picture) => showsPicture(this.run.machine, picture));
    this.#state.pictures = shown.map(pictureKey);
  }
}

export function fallsIn({ cues, overlay = [] }: Game): Fall[] {
  return [...cues, ...overlay].flatMap(({ when = {} }) => Object.entries(when))
    .flatMap(([name, condition]): Fall[] =>
      typeof condition === "object" && "fallsTo" in condition ? [[name, condition.fallsTo]] : []
    );
}

function fallKey(name: string, to: number): string {
  return `${name} ${to}`;
}

function pictureKey({ x, y, digest }: PictureCondition): string {
  return `${x} ${y} ${digest}`;
}
