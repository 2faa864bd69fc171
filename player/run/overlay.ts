import { allHold } from "./conditions.ts";
import type { Coordinate, OverlayItem } from "./game.ts";
import { fillHint } from "./hints.ts";
import type { Run } from "./run.ts";

/** Where an item is now, in the picture's pixels, and what it says. */
export interface Placed {
  x: number;
  y: number;
  text: string;
}

/** Works out from a run's memory which of its game's overlay items are showing, and where. */
export class Overlay {
  readonly items: readonly OverlayItem[];
  /** The frame from which each item's condition has held. */
  readonly #since = new Map<OverlayItem, number>();

  constructor(readonly run: Run) {
    this.items = run.cartridge.game.overlay ?? [];
  }

  /** Returns undefined while the item is hidden. */
  place(item: OverlayItem): Placed | undefined {
    const { run } = this;
    // Everything is hidden once the program has stopped, since the values left in memory are stale.
    if (run.machine.stop || (item.when && !allHold(item.when, run))) {
      return void this.#since.delete(item);
    }
    if (item.seconds !== undefined && this.#secondsShown(item) >= item.seconds) return undefined;
    const text = item.text ? fillHint(item.text, (name) => run.read(name)) : "";
    return { x: pixelOf(item.x, run), y: pixelOf(item.y, run), text };
  }

  #secondsShown(item: OverlayItem): number {
    const { frame, machine } = this.run;
    // Rewind can go back to before the item appeared.
    const since = Math.min(this.#since.get(item) ?? frame, frame);
    this.#since.set(item, since);
    return (frame - since) / machine.spec.framesPerSecond;
  }
}

/** Where a coordinate is now, in the picture's pixels. */
export function pixelOf(coordinate: Coordinate, run: Run): number {
  if (typeof coordinate === "number") return coordinate;
  const { of, divide = 1, modulo = Infinity, times = 1, plus = 0 } = coordinate;
  return Math.floor(run.read(of) / divide) % modulo * times + plus;
}
