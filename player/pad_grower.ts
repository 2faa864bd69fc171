/** Studies a copy of the game now and then, so that a found pad gains keys that are read later. */

import { grownPad, keysOn } from "../emu/explorer/growth.ts";
import { studyScene } from "../emu/explorer/scene.ts";
import type { Walker } from "../emu/explorer/walker.ts";
import type { Player } from "./player.ts";
import { MOST_BUTTONS } from "./run/game.ts";
import { inSlices } from "./run/hurry.ts";
import type { Run } from "./run/run.ts";
import { catchUp, walkerFor } from "./run/walker_for.ts";

/** It rests this many times as long as each study took, to spare the battery. */
const REST_RATIO = 40;

export class PadGrower {
  readonly #walkers = new WeakMap<Run["cartridge"], Walker>();
  #nextAtMs = 0;

  constructor(readonly player: Player) {}

  /** Call about once a second while a pad that grows is showing. */
  async look(): Promise<void> {
    const { player, player: { run, pad, declaredPad } } = this;
    const startMs = performance.now();
    if (!run || !pad || startMs < this.#nextAtMs || run.machine.tape?.isLoading) return;
    this.#nextAtMs = Infinity;
    const walker = this.#walkers.get(run.cartridge) ?? walkerFor(run);
    this.#walkers.set(run.cartridge, walker);
    catchUp(walker, run);
    const scene = await inSlices(
      studyScene(walker, { keys: new Set(keysOn(pad)), sharedPaths: new Set() }),
    );
    this.#nextAtMs = startMs + REST_RATIO * (performance.now() - startMs);
    const grown = grownPad(pad, scene!, run.machine.spec, MOST_BUTTONS);
    if (grown) player.grownPads.set(declaredPad!, grown);
  }
}
