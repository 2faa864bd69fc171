/** Watches what a program does to its settings and kept values as it starts. */

import { runFrames } from "../../emu/headless.ts";
import type { Setting } from "../../player/run/game.ts";
import type { GameFolder } from "./games.ts";
import { startRun } from "./scene.ts";

/** How long the program is watched: twenty seconds, not counting tape loading. */
const STARTING_FRAMES = 1000;
const FRAMES_PER_SAMPLE = 10;

/**
 * For a disc, tape or snapshot, finds the starting value of each kept value that has no `default`.
 */
export function learnKeptDefaults(folder: GameFolder): void {
  const { file, game, media, roms } = folder;
  const names = file.keep.filter((name) => file.memory[name]?.default === undefined);
  if (media.kind === "program" || names.length === 0 || game.firmware && !roms) return;
  const run = startRun(folder);
  runFrames(run, STARTING_FRAMES);
  for (const name of names) Object.assign(game.memory[name], { replaces: run.value(name) || 0 });
}

/** Describes each setting that the program overwrites, so that a player's choice would be lost. */
export function overwrittenSettings(folder: GameFolder): string[] {
  const { game, media } = folder;
  const isListing = media.kind === "program";
  const tried = Object.entries(game.settings)
    .filter(([, setting]) => setting.min < setting.max && (!isListing || "address" in setting));
  if (tried.length === 0) return [];
  const settings = Object.fromEntries(
    tried.map(([name, setting]) => [name, furthestFromDefault(setting)]),
  );
  const run = startRun(folder, { settings });
  const seen = tried.map(() => new Set<number>());
  for (let frames = 0; frames < STARTING_FRAMES; frames += FRAMES_PER_SAMPLE) {
    runFrames(run, FRAMES_PER_SAMPLE);
    tried.forEach(([name], index) => seen[index].add(run.value(name)));
  }
  return tried.flatMap(([name, setting], index) => {
    const last = run.value(name);
    const others = [...seen[index]].filter((value) => value && value !== settings[name]);
    // It counts as overwritten only if the program stored one other value and kept it. A title
    // screen may leave 0, and a demo passes through several values.
    if (others.length !== 1 || others[0] !== last) return [];
    if (isListing ? last !== setting.default : Math.abs(last - settings[name]) === 1) return [];
    const advice = isListing
      ? "name the variable or the byte that it takes that number from"
      : `make ${last} the default, which is the number that gets replaced`;
    return `settings.${name}: the program overwrites it with ${last} as it starts; ${advice}`;
  });
}

function furthestFromDefault({ default: usual, min, max }: Setting): number {
  return max - usual >= usual - min ? max : min;
}
