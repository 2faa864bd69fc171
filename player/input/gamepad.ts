/** Plays the game from gamepads. This loads when the first one connects. */

import { signal } from "@preact/signals-core";
import type { Player } from "../player.ts";
import type { Run } from "../run/run.ts";
import { ControlReader } from "./gamepad_controls.ts";
import { gamepadCode, gamepadKeys, keyFor } from "./gamepad_keys.ts";
import { connectedGamepads } from "./gamepad_list.ts";

const START = "button 9";
/**
 * A paused game has no ticks, so a timer polls the gamepads this often. That is enough to catch a
 * quick tap.
 */
const PAUSED_POLL_MS = 40;

/** A player's place. Seat 0 is player 1. */
interface Seat {
  /** The browser's index for the gamepad. */
  index: number;
  reader: ControlReader;
  held: Set<string>;
  /** The side that this gamepad plays in a turn-based game. */
  side?: { name: string; run: Run };
}

export class Gamepads {
  /** The number of seats, counting up to the last one that is taken. */
  readonly count = signal(0);
  /**
   * While this is set, it receives each pressed control in place of the game. Key mapping uses it.
   */
  capture: ((code: string, seat: number) => void) | undefined;
  /** A gamepad keeps its seat when another disconnects, so that nobody changes sides. */
  readonly #seats: (Seat | undefined)[] = [];
  #timer: ReturnType<typeof setInterval> | undefined;

  constructor(readonly player: Player, readonly togglePause: () => void) {
    addEventListener("gamepadconnected", () => this.#reseat());
    addEventListener("gamepaddisconnected", () => this.#reseat());
    this.#reseat();
  }

  /** Call before each tick. */
  poll(): void {
    const { run, pad } = this.player;
    if (!run || this.count.peek() === 0) return;
    for (const gamepad of connectedGamepads()) {
      const number = this.#seats.findIndex((seat) => seat?.index === gamepad.index);
      // In a maze a diagonal would be a slip, so the stick gives diagonals only if the pad has
      // them.
      const held = this.#seats[number]?.reader.read(gamepad, pad?.diagonals ?? !pad);
      if (held) this.#update(number, held, run);
    }
  }

  #update(number: number, held: Set<string>, run: Run): void {
    const seat = this.#seats[number]!;
    const before = seat.held;
    seat.held = held;
    for (const control of before) {
      if (!held.has(control)) this.player.input.release(gamepadCode(number, control));
    }
    for (const control of held) {
      const code = gamepadCode(number, control);
      const isNew = !before.has(control);
      if (this.capture) {
        if (isNew) this.capture(code, number);
        continue;
      }
      const key = this.#keyFor(number, control, run);
      if (!key && control === START && isNew) this.togglePause();
      const keys = key && this.#mayPress(seat, run) ? [key] : [];
      // Without the focus, a round would pause as unattended after a click elsewhere.
      if (this.player.input.hold(code, keys)) this.player.takeFocus();
    }
  }

  #keyFor(number: number, control: string, { cartridge, machine }: Run): string | undefined {
    const { preferences, pad } = this.player;
    const takesTurns = cartridge.game.cues.some(({ side }) => side !== undefined);
    // Players who take turns share the pad's keys.
    const isSecond = number > 0 && (!takesTurns || pad?.playerTwo !== undefined);
    return preferences.keyMaps[cartridge.id]?.[gamepadCode(number, control)] ??
      keyFor(gamepadKeys(machine.spec, pad)[Number(isSecond)], control);
  }

  /**
   * Whether a gamepad may press a key now. In a turn-based game, the first gamepad to press during
   * a side's turn takes that side, and the others are ignored on its turns.
   */
  #mayPress(seat: Seat, run: Run): boolean {
    const { pauses } = this.player;
    // While the game is out of view or covered, a press must not be queued for later.
    if (pauses.has("away") || pauses.has("poster") || pauses.has("dialog")) return false;
    const name = run.cue?.side;
    if (name === undefined) return true;
    const owner = this.#seats.find((each) => each?.side?.run === run && each.side.name === name);
    if (!owner && seat.side?.run !== run) seat.side = { name, run };
    return !owner || owner === seat;
  }

  #reseat(): void {
    const seats = this.#seats;
    const indexes = connectedGamepads().map(({ index }) => index);
    seats.forEach((seat, number) => {
      if (!seat || indexes.includes(seat.index)) return;
      for (const control of seat.held) this.player.input.release(gamepadCode(number, control));
      seats[number] = undefined;
    });
    for (const index of indexes) {
      if (seats.some((seat) => seat?.index === index)) continue;
      const free = [...seats, undefined].indexOf(undefined);
      seats[free] = { index, reader: new ControlReader(), held: new Set() };
    }
    this.count.value = seats.findLastIndex(Boolean) + 1;
    clearInterval(this.#timer);
    if (indexes.length === 0) return;
    this.#timer = setInterval(() => this.player.pauses.size > 0 && this.poll(), PAUSED_POLL_MS);
  }
}
