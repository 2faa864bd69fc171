/** Plays the real program through its keypad, and checks it against the model. */

import assert from "node:assert/strict";
import { NO_OUTPUTS, runFrames, tap } from "../../../emu/headless.ts";
import type { Machine } from "../../../emu/machine.ts";
import { assemble } from "../../../emu/chip8_language/assembler/assemble.ts";
import { INSTRUCTIONS } from "../../../emu/vip/formats.ts";
import { start } from "../../../emu/vip/index.ts";
import { lit, seededRandom } from "../../vip/support.ts";
import { type Ending, type Mode, Model, pixelAt, type Rules, type Square } from "./model.ts";

export const FOLDER = new URL("../../../games/most-dangerous-game/", import.meta.url);
export const { bytes: PROGRAM, symbols: SYMBOLS } = assemble(
  Deno.readTextFileSync(new URL("most-dangerous-game.asm", FOLDER)),
  INSTRUCTIONS,
);

export type Settings = Rules & { computer: number };

/** The documented address and default of each variation. */
export const VARIATIONS: Record<keyof Settings, [address: number, byte: number]> = {
  computer: [0x213, 0],
  turns: [0x215, 0x0f],
  bullets: [0x217, 0x06],
  hunterMoves: [0x219, 0x03],
  stride: [0x221, 0x01],
  huntedMoves: [0x22b, 0x05],
  wallsVisible: [0x24b, 0x01],
  bulletRange: [0x355, 0x04],
  wallChance: [0x4e3, 0x70],
  retesting: [0x4eb, 0xfe],
};
export const COMPUTER_HUNTER = 1;
export const COMPUTER_HUNTED = 2;

const MODES: Record<number, Mode> = { 1: "hunted", 2: "hunter", 3: "shoot" };
const ENDINGS: Record<number, Ending> = {
  4: "caught",
  5: "shot",
  6: "gave up",
  7: "escaped",
  8: "out of turns",
};
const WAITING = 1;
const THINKING = 2;
const WALL_BITS: Record<string, string> = { 2: "N", 4: "W", 6: "E", 8: "S" };

export class Table {
  readonly machine: Machine;
  readonly settings: Settings;
  model!: Model;
  /** How many frames each of the computer's decisions took. */
  readonly thoughts: number[] = [];

  constructor(changes: Partial<Settings> = {}, seed = 1, roms?: Uint8Array[]) {
    this.machine = start({ media: { kind: "program", bytes: PROGRAM }, seed, roms });
    const defaults = Object.entries(VARIATIONS).map(([name, [, byte]]) => [name, byte]);
    this.settings = Object.fromEntries(defaults);
    this.set(changes);
    this.awaitNewGame();
  }

  set(changes: Partial<Settings>): void {
    Object.assign(this.settings, changes);
    for (const [name, byte] of Object.entries(changes)) {
      this.machine.poke(VARIATIONS[name as keyof Settings][0], byte);
    }
  }

  read(symbol: string, offset = 0): number {
    return this.machine.peek(SYMBOLS.get(symbol)! + offset);
  }

  get mode(): Mode | undefined {
    return MODES[this.read("phase")];
  }

  get ending(): Ending | undefined {
    return ENDINGS[this.read("phase")];
  }

  get computerToAct(): boolean {
    const side = this.mode === "hunted" ? COMPUTER_HUNTED : COMPUTER_HUNTER;
    return (this.settings.computer & side) !== 0;
  }

  square(player: "hunted" | "hunter"): Square {
    const number = this.read(`${player}_square`);
    return [number % 8, number >> 3];
  }

  /** Returns the frames that it took. */
  runUntil(condition: () => unknown, limit = 1000): number {
    let frames = 0;
    for (; !condition(); frames++) {
      assert.ok(frames < limit, "the game is stuck");
      this.machine.runFrame(NO_OUTPUTS);
    }
    return frames;
  }

  awaitNewGame(): number {
    if (this.ending) {
      runFrames(this.machine, 110);
      tap(this.machine, ["0"]);
    }
    this.model = new Model(
      this.settings,
      ([column, row], key) =>
        (this.read("maze", 8 * row + column) & SYMBOLS.get(WALL_BITS[key])!) !== 0,
    );
    return this.runUntil(() => this.mode);
  }

  settle(): number {
    return this.runUntil(() => this.ending || this.read("activity") !== 0);
  }

  /** Taps each key, lets it take effect, and checks the result. */
  play(keys: string): this {
    for (const key of keys.replaceAll(" ", "")) {
      tap(this.machine, [key], 3);
      runFrames(this.machine, 5);
      this.#follow(key);
    }
    return this;
  }

  /** Lets the computer make one decision, checks the result, and returns its key. */
  letComputerAct(): string {
    const frames = this.runUntil(() => this.read("activity") === THINKING) +
      this.runUntil(() => this.read("activity") !== THINKING);
    this.thoughts.push(frames);
    const key = String(this.machine.peek(0xef8));
    this.#follow(key);
    return key;
  }

  /** Plays to the end, with `choose` pressing the keys that the computer does not. */
  playOut(choose: () => string): Ending {
    while (!this.ending) {
      if (this.computerToAct) this.letComputerAct();
      else this.play(choose());
    }
    return this.ending;
  }

  #follow(key: string): void {
    this.settle();
    this.model.press(key);
    this.check();
  }

  check(): void {
    const { model } = this;
    assert.equal(this.machine.stop, undefined);
    assert.equal(this.ending, model.ending);
    assert.equal(this.read("turns_left"), model.turns % 256);
    if (model.ending) return;
    assert.equal(this.mode, model.mode);
    assert.deepEqual([this.square("hunted"), this.square("hunter")], [model.hunted, model.hunter]);
    assert.equal(this.read("bullets_left"), model.bullets);
    if (model.mode !== "shoot") assert.equal(this.read("moves_left"), model.moves % 256);
    for (const player of ["hunted", "hunter"] as const) {
      const marked = [this.read(`${player}_x`), this.read(`${player}_y`)];
      assert.deepEqual(marked, [18 + 4 * model[player][0], 2 + 4 * model[player][1]]);
    }
    if (this.read("activity") === WAITING) this.#checkScreen();
  }

  #checkScreen(): void {
    const { model } = this;
    const display = this.machine.screenMemory();
    const expected = model.pixels();
    const [column, row] = model.mode === "hunted" ? model.hunted : model.hunter;
    for (let y = 0; y < 32; y++) {
      for (let x = 16; x <= 48; x++) {
        const blinks = x === 18 + 4 * column && y === 2 + 4 * row;
        if (!blinks && lit(display, x, y) !== expected.has(pixelAt(x, y))) {
          assert.fail(`pixel ${x},${y} is wrong`);
        }
      }
    }
    assert.deepEqual(this.arrows(), [model.mode === "hunted", model.mode !== "hunted"]);
  }

  /** Whether the hunted's arrow shows, and whether the hunter's does. */
  arrows(): boolean[] {
    return [3, 62].map((x) => lit(this.machine.screenMemory(), x, 26));
  }
}

/** Chooses evenly among `keys`. */
export function randomKeys(seed: number, keys = "02468"): () => string {
  const random = seededRandom(seed);
  return () => keys[random(keys.length)];
}
