// This folder turns touches, keyboard keys and gamepads into presses of the machine's keys. Each
// device reports to `Input`, in this file, and `KeyQueue` passes the presses to the run.

import { KeyQueue } from "./key_queue.ts";

/** Whatever holds keys down: a pointer's id, a keyboard key's code, a gamepad button. */
export type InputSource = string | number;

/** Merges every source of key presses. A key is down while any source holds it. */
export class Input {
  readonly queue = new KeyQueue();
  readonly #held = new Map<InputSource, readonly string[]>();
  /** What each source last asked for. A press that was refused stays refused while it is held. */
  readonly #asked = new Map<InputSource, string>();

  /** `accepts` is asked before each press. `changed` is told of each key that goes down or up. */
  constructor(
    readonly accepts: (keys: readonly string[]) => boolean,
    readonly changed: (key: string, down: boolean) => void,
  ) {}

  /** Makes a source hold exactly these keys. Returns whether that pressed anything. */
  hold(source: InputSource, keys: readonly string[]): boolean {
    const asked = keys.join(" ");
    if (asked === (this.#asked.get(source) ?? "")) return false;
    if (asked) this.#asked.set(source, asked);
    else this.#asked.delete(source);
    // A thumb that rolls onto a diagonal must not let go of the direction that it had.
    const kept = this.#held.get(source)?.filter((key) => keys.includes(key)) ?? [];
    this.#letGo(source, kept);
    if (keys.length === 0 || !this.accepts(keys)) return false;
    for (const key of keys) this.#change(key, true);
    this.#held.set(source, keys);
    return true;
  }

  release(source: InputSource): void {
    this.hold(source, []);
  }

  tap(keys: readonly string[]): void {
    this.hold("tap", keys);
    this.release("tap");
  }

  /** A finger or a gamepad button that is still down has to be lifted before it presses again. */
  releaseAll(): void {
    for (const source of [...this.#held.keys()]) this.#letGo(source);
  }

  #letGo(source: InputSource, kept: readonly string[] = []): void {
    const keys = this.#held.get(source) ?? [];
    if (kept.length > 0) this.#held.set(source, kept);
    else this.#held.delete(source);
    for (const key of keys.toReversed()) this.#change(key, false);
  }

  #change(key: string, down: boolean): void {
    for (const keys of this.#held.values()) if (keys.includes(key)) return;
    this.queue.push(key, down);
    this.changed(key, down);
  }
}
