import { KeyQueue } from "./key_queue.ts";

/** Whatever holds keys down: a pointer's id, a keyboard key's code, a gamepad button. */
export type Source = string | number;

/** Merges every source of key presses. A key is down while any source holds it. */
export class Input {
  readonly queue = new KeyQueue();
  readonly #held = new Map<Source, readonly string[]>();

  /** `accepts` is asked before each press. `changed` is told of each key that goes down or up. */
  constructor(
    readonly accepts: () => boolean,
    readonly changed: (key: string, down: boolean) => void,
  ) {}

  /** Makes a source hold exactly these keys. Returns whether that pressed anything. */
  hold(source: Source, keys: readonly string[]): boolean {
    const before = this.#held.get(source) ?? [];
    if (keys.length === before.length && keys.every((key, n) => key === before[n])) return false;
    this.#held.delete(source);
    for (const key of before.toReversed()) this.#change(key, false);
    if (keys.length === 0 || !this.accepts()) return false;
    for (const key of keys) this.#change(key, true);
    this.#held.set(source, keys);
    return true;
  }

  release(source: Source): void {
    this.hold(source, []);
  }

  tap(keys: readonly string[]): void {
    this.hold("tap", keys);
    this.release("tap");
  }

  releaseAll(): void {
    for (const source of [...this.#held.keys()]) this.release(source);
  }

  #change(key: string, down: boolean): void {
    for (const keys of this.#held.values()) if (keys.includes(key)) return;
    this.queue.push(key, down);
    this.changed(key, down);
  }
}
