/**
 * Runs the explorer on a copy of the game now and then during play. If the program has begun to
 * read keys that the pad lacks, the pad gains those keys.
 */

import { grownPad } from "../emu/explorer/growth.ts";
import { SceneWatcher } from "../emu/explorer/scene_watcher.ts";
import { keysOn } from "../emu/keys.ts";
import type { Player } from "./player.ts";
import { MOST_BUTTONS } from "./run/game.ts";
import { inSlices } from "./run/fast_forward.ts";
import type { Run } from "./run/run.ts";
import { copyRunInto, walkerFor } from "./run/walker_for.ts";

export class PadGrower {
  readonly #watchers = new WeakMap<Run["cartridge"], SceneWatcher>();
  #isBusy = false;

  constructor(readonly player: Player) {}

  /** Call about once a second while the pad on show has `grows` set. */
  async update(): Promise<void> {
    const { player, player: { run, pad, declaredPad } } = this;
    if (!run || !pad || this.#isBusy || run.machine.tape?.isLoading) return;
    const watcher = this.#watchers.get(run.cartridge) ?? new SceneWatcher(walkerFor(run));
    this.#watchers.set(run.cartridge, watcher);
    copyRunInto(watcher.walker, run);
    this.#isBusy = true;
    const scene = await inSlices(watcher.look(keysOn(pad))).finally(() => this.#isBusy = false);
    const grown = scene && grownPad(pad, scene, run.machine.spec, MOST_BUTTONS);
    if (grown) player.grownPads.set(declaredPad!, grown);
  }
}
