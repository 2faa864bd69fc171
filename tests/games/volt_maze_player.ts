/** Plays Volt Maze as a person does: it sees the screen and presses keys, and never peeks. */

import assert from "node:assert/strict";
import { PICTURE_ONLY, runFrames, tap } from "../../emu/headless.ts";
import type { Machine } from "../../emu/machine.ts";

/** A place is 40 × row + column, both counted from 0. */
export const STEPS = { O: -1, E: -40, P: 1, D: 40 };
export type Key = keyof typeof STEPS;
export const KEYS = Object.keys(STEPS) as Key[];

export const START = 21 * 40 + 1;
export const EXIT = 3 * 40 + 38;
export const DOT = "\x90";
export const BLUE = 0x0000ff;

/** Every place inside the maze's outline. */
export const PLACES = Array.from({ length: 21 * 40 }, (_, index) => 80 + index)
  .filter((place) => place % 40 < 39);

export class Player {
  constructor(readonly machine: Machine) {}

  get screen(): string {
    return this.machine.screenText().join("");
  }

  get place(): number {
    return this.screen.search(/[\xf8-\xfb]/);
  }

  get hunter(): number {
    return this.screen.indexOf("\xe1");
  }

  get border(): number {
    return this.machine.spec.picture.palette[this.machine.picture.pixels[0]];
  }

  /** The number after a word of the status rows. */
  status(word: "LEVEL" | "SCORE" | "HI" | "HP"): number {
    return Number(this.screen.match(new RegExp(`${word} (\\d+)`))?.[1]);
  }

  /** The colour at a place's top left corner, which no character in the maze touches. */
  colourAt(place: number): number {
    const { paper, width, palette } = this.machine.spec.picture;
    const y = paper.y + 8 * Math.floor(place / 40);
    return palette[this.machine.picture.pixels[y * width + paper.x + 16 * (place % 40)]];
  }

  waitUntil(what: string, isDone: () => boolean, stride = 10): void {
    for (let frames = 0; !isDone(); frames += stride) {
      assert.ok(frames < 3000, `never saw ${what}`);
      runFrames(this.machine, stride);
    }
  }

  waitFor(text: string): void {
    this.waitUntil(text, () => this.screen.includes(text), 25);
  }

  /** From the title or the end of a game, to the first level. */
  startGame(): void {
    this.waitFor("PRESS A KEY");
    runFrames(this.machine, 10);
    tap(this.machine, ["SPACE"]);
    runFrames(this.machine, 50);
    this.waitForLevel();
  }

  waitForLevel(): void {
    this.waitUntil("a level", () => this.place === START && this.status("HP") > 0, 25);
    runFrames(this.machine, 12);
  }

  /** Waits until all the walls are lit, and returns the places that are not wall. */
  survey(): Set<number> {
    this.machine.runFrame(PICTURE_ONLY);
    const isLit = () => this.colourAt(80) === BLUE && this.colourAt(100) === BLUE;
    this.waitUntil("lit walls", isLit, 3);
    return new Set(PLACES.filter((place) => this.colourAt(place) !== BLUE));
  }

  /** A short press, and time for the game to act on it. */
  tap(key: Key): void {
    runFrames(this.machine, 14, [{ key, down: 0, up: 3 }]);
  }

  walk(keys: readonly Key[]): void {
    for (const key of keys) this.tap(key);
  }

  escape(): void {
    this.walk(route(this.survey(), this.place, EXIT));
    this.waitFor("WELL DONE");
  }
}

export function routesFrom(floor: Set<number>, from: number): Map<number, Key[]> {
  const routes = new Map<number, Key[]>([[from, []]]);
  for (const [place, keys] of routes) {
    for (const key of KEYS) {
      const next = place + STEPS[key];
      if (floor.has(next) && !routes.has(next)) routes.set(next, [...keys, key]);
    }
  }
  return routes;
}

export function route(floor: Set<number>, from: number, to: number): Key[] {
  const keys = routesFrom(floor, from).get(to);
  assert.ok(keys, `no way from ${from} to ${to}`);
  return keys;
}
