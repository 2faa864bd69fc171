/**
 * Runs the explorer on a copy of the game now and then during play. If the program has begun to
 * read keys that the pad lacks, they are added to it.
 */

import { grownPad } from "../emu/explorer/growth.ts";
import { StudyCache, studyScene } from "../emu/explorer/scene.ts";
import type { Walker } from "../emu/explorer/walker.ts";
import { keysOn } from "../emu/keys.ts";
import type { Player } from "./player.ts";
import { MOST_BUTTONS } from "./run/game.ts";
import { inSlices } from "./run/fast_forward.ts";
import type { Run } from "./run/run.ts";
import { copyRunInto, walkerFor } from "./run/walker_for.ts";

/**
 * After each study, the grower waits this many times as long as the study took, to save battery.
 */
const REST_RATIO = 40;
const MOST_SCENES = 8;

export class PadGrower {
  readonly #copies = new WeakMap<Run["cartridge"], { walker: Walker; cache: StudyCache }>();
  #nextAtMs = 0;

  constructor(readonly player: Player) {}

  /** Call about once a second while a pad that grows is showing. */
  async update(): Promise<void> {
    const { player, player: { run, pad, declaredPad } } = this;
    const startMs = performance.now();
    if (!run || !pad || startMs < this.#nextAtMs || run.machine.tape?.isLoading) return;
    this.#nextAtMs = Infinity;
    const copy = this.#copies.get(run.cartridge) ??
      { walker: walkerFor(run), cache: new StudyCache() };
    this.#copies.set(run.cartridge, copy);
    copyRunInto(copy.walker, run);
    for (const key of keysOn(pad)) copy.cache.keys.add(key);
    // Only the latest scenes are remembered, so that memory stays flat however long the game.
    copy.cache.scans.splice(0, copy.cache.scans.length - MOST_SCENES);
    const scene = await inSlices(studyScene(copy.walker, copy.cache));
    this.#nextAtMs = startMs + REST_RATIO * (performance.now() - startMs);
    const grown = grownPad(pad, scene!, run.machine.spec, MOST_BUTTONS);
    if (grown) player.grownPads.set(declaredPad!, grown);
  }
}
