/** Plays Mines of Magrathea as a person does: by looking at the picture and pressing keys. */

import { NO_OUTPUTS, PICTURE_ONLY } from "../../emu/headless.ts";
import type { Machine } from "../../emu/machine.ts";

export const COLUMNS = 32;
export const ROWS = 22;
export const STEPS = { Q: -COLUMNS, A: COLUMNS, O: -1, P: 1 };
export type Direction = keyof typeof STEPS;

const STATUS_HEIGHT = 8;
const COLOURS = { mine: 0, sack: 110, ford: 93 };

export class MinesPlayer {
  constructor(
    readonly machine: Machine,
    readonly input: { holdFrames: number; gapFrames: number },
  ) {}

  run(frames: number, outputs = NO_OUTPUTS): void {
    for (let frame = 0; frame < frames; frame++) this.machine.runFrame(outputs);
  }

  /** As fast as the page ever passes taps on. */
  tap(key: string): void {
    const { holdFrames, gapFrames } = this.input;
    this.machine.setKey(key, true);
    this.run(holdFrames);
    this.machine.setKey(key, false);
    this.run(gapFrames);
  }

  text(): string {
    return this.machine.screenText().join("\n");
  }

  waitFor(words: RegExp): RegExpMatchArray {
    for (let looks = 0; looks < 100; looks++) {
      const found = this.text().match(words);
      if (found) return found;
      this.run(20);
    }
    throw new Error(`never saw ${words} in:\n${this.text()}`);
  }

  /** The sum of money that follows some words. */
  readDollars(words: string): number {
    return toNumber(this.waitFor(new RegExp(`${words}\\D*([\\d,]+)`))[1]);
  }

  /** The squares of the cave in which a thing's colour shows. */
  find(thing: keyof typeof COLOURS): number[] {
    const { pixels } = this.machine.picture;
    const { width, paper } = this.machine.spec.picture;
    const squares = new Set<number>();
    for (let y = 0; y < 8 * ROWS; y += 2) {
      for (let x = 0; x < paper.width; x += 2) {
        if (pixels[(paper.y + STATUS_HEIGHT + y) * width + paper.x + x] !== COLOURS[thing]) {
          continue;
        }
        const square = (y >> 3) * COLUMNS + (x >> 4);
        if (!isRock(square)) squares.add(square);
      }
    }
    return [...squares].sort((a, b) => a - b);
  }

  look(): void {
    this.run(1, PICTURE_ONLY);
  }

  /** From the title to the bill, whose total it returns. */
  chooseSkill(skill: number): number {
    this.waitFor(/1-4 skill/);
    this.run(5);
    this.tap(String(skill));
    return this.readBill();
  }

  readBill(): number {
    this.waitFor(/Instructions and story/);
    return this.readDollars("You owe");
  }

  /** Waits for a cave, and asks for its mines if it is a game's first. */
  enterCave(): void {
    if (this.waitFor(/(Ready\?)|Get ready|Remember the mines/)[1] === undefined) return;
    this.run(5);
    this.tap("SPACE");
  }

  /** Watches the mines come and go. */
  studyCave(): Cave {
    this.enterCave();
    this.waitFor(/Remember the mines/);
    this.run(10, PICTURE_ONLY);
    const cave = {
      mines: this.find("mine"),
      sack: this.find("sack")[0],
      ladder: this.find("ford")[0],
    };
    this.waitFor(/Fetch the sack/);
    return cave;
  }

  walk(route: Direction[]): void {
    for (const key of route) this.tap(key);
  }

  /** Fetches the sack, and returns what it held. */
  loot({ mines, sack, ladder }: Cave): number {
    this.walk(routeBetween(ladder, sack, mines));
    this.walk(routeBetween(sack, ladder, mines));
    const worth = toNumber(this.waitFor(/([\d,]+)! Press SPACE/)[1]);
    this.run(5);
    return worth;
  }

  /** Loots caves until the debt is paid. Returns each cave, and what its sack held. */
  win(debt: number): (Cave & { worth: number })[] {
    const caves = [];
    for (let owed = debt; owed > 0; this.tap("SPACE")) {
      const cave = this.studyCave();
      const worth = this.loot(cave);
      caves.push({ ...cave, worth });
      owed -= worth;
    }
    this.waitFor(/Play again/);
    return caves;
  }

  treadOnAMine({ mines, sack, ladder }: Cave): void {
    const [nearest] = mines.toSorted((a, b) => distance(ladder, a) - distance(ladder, b));
    this.walk(routeBetween(ladder, nearest, [sack]));
  }
}

const toNumber = (digits: string): number => Number(digits.replaceAll(",", ""));

export interface Cave {
  mines: number[];
  sack: number;
  ladder: number;
}

export const distance = (a: number, b: number): number =>
  Math.abs(a % COLUMNS - b % COLUMNS) + Math.abs((a >> 5) - (b >> 5));

export function isRock(square: number): boolean {
  return [0, COLUMNS - 1].includes(square % COLUMNS) || [0, ROWS - 1].includes(square >> 5);
}

/** A shortest route. Throws if there is none. */
export function routeBetween(from: number, to: number, avoided: number[]): Direction[] {
  const routes = new Map<number, Direction[]>([[from, []]]);
  for (const [square, route] of routes) {
    if (square === to) return route;
    for (const [key, step] of Object.entries(STEPS) as [Direction, number][]) {
      const next = square + step;
      if (routes.has(next) || isRock(next) || avoided.includes(next)) continue;
      routes.set(next, [...route, key]);
    }
  }
  throw new Error(`no safe route from ${from} to ${to}`);
}
