/** Runs a game from its folder, with no browser. */

import { runFrames } from "../../emu/headless.ts";
import type { Machine } from "../../emu/machine.ts";
import type { Scene, Values } from "../../player/run/game.ts";
import { type Cartridge, Run } from "../../player/run/run.ts";
import type { GameFolder } from "./games.ts";

export interface GameOptions {
  settings?: Values;
  kept?: Values;
  seed?: number;
  roms?: readonly Uint8Array[];
}

export function cartridgeOf(folder: GameFolder, roms = folder.roms): Cartridge {
  const { slug, game, media, start, inspector } = folder;
  return { id: slug, game, media, start, inspector, roms };
}

/** Starts a run at the program's first instruction, with every setting applied. */
export function startRun(folder: GameFolder, options: GameOptions = {}): Run {
  const { settings = {}, kept = {}, seed, roms } = options;
  return new Run(cartridgeOf(folder, roms), { seed, settings, kept });
}

export function startGame(folder: GameFolder, options: GameOptions = {}): Machine {
  return startRun(folder, options).machine;
}

export function playScene(folder: GameFolder, scene: Scene, roms?: readonly Uint8Array[]): Machine {
  const run = startRun(folder, { settings: scene.settings, seed: scene.seed, roms });
  runFrames(run, scene.frames, scene.holds);
  return run.machine;
}
