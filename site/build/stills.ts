/** Plays a game's scenes to take their pictures. The results are cached between builds. */

import { join } from "node:path";
import { GLYPH_ROWS } from "../../emu/basic/font.ts";
import { concatBytes } from "../../emu/bytes.ts";
import { InputError } from "../../emu/errors.ts";
import { hasStopped, runFrames } from "../../emu/headless.ts";
import type { MachineSpec, Stop } from "../../emu/machine.ts";
import type { Scene } from "../../player/run/game.ts";
import { completeScene } from "../../player/declarations/game_rules.ts";
import type { GameFolder } from "../folder/games.ts";
import { aboutFile } from "../folder/read_file.ts";
import { startRun } from "../folder/scene.ts";
import { overwrittenSettings } from "../folder/starting_values.ts";
import type { SceneEntry } from "../../player/declarations/schema.ts";
import { type Memo, rememberValue } from "./memo.ts";
import { once } from "./once.ts";
import { screenOf } from "./pictures.ts";
import type { IndexedImage } from "./png.ts";
import { posterScreenOf } from "./poster_screen.ts";

const DEFAULT_SCENE_FRAMES = 300;
/**
 * A game is run for at least this many frames to see whether it stops with an error, even if its
 * picture is taken earlier.
 */
const WATCHED_FRAMES = 600;
const CHARACTERS = 256;

export interface Still {
  screen: IndexedImage;
  /** The same screen, cropped and coloured as the player shows it. */
  poster: IndexedImage;
  /** The picture's spec, which a CHIP-8 program's options can recolour and rotate. */
  picture: MachineSpec["picture"];
  /** The shape of every character, as the machine defined it at the time of the picture. */
  font: Uint8Array;
  /** True if the program had stopped by the time of the picture. */
  isStopped: boolean;
  /** Why the program stopped, by the time of the picture or soon after. */
  stop?: Stop;
}

export function glyphIn({ font }: Still, code: number): Uint8Array {
  return font.subarray(code * GLYPH_ROWS, (code + 1) * GLYPH_ROWS);
}

/**
 * Returns a function that takes the picture of a scene. Its `field` argument names the scene in
 * game.json, for error messages.
 */
export function stillTaker(
  folder: GameFolder,
  memo: Memo,
): (entry: SceneEntry, field: string) => Promise<Still> {
  const { dir, file, game } = folder;
  const take = once((scene) => {
    const key = ["still", scene, ...contentOf(folder)];
    const play = (): Still =>
      aboutFile(join(dir, file.program), () => takeStill(folder, JSON.parse(scene)));
    return rememberValue(memo, key, play);
  });
  return (entry, field) =>
    take(
      JSON.stringify(
        completeScene(game, entry, join(dir, "game.json"), field, DEFAULT_SCENE_FRAMES),
      ),
    );
}

export async function settingWarnings(folder: GameFolder, memo: Memo): Promise<string[]> {
  if (Object.keys(folder.game.settings).length === 0) return [];
  const key = ["settings", ...contentOf(folder)];
  const faults = await rememberValue(memo, key, () => overwrittenSettings(folder));
  return faults.map((fault) => `${join(folder.dir, "game.json")}: ${fault}`);
}

function contentOf(
  { game, media: { bytes, ...media }, roms = [] }: GameFolder,
): (string | Uint8Array)[] {
  return [JSON.stringify([game, media]), bytes, ...roms];
}

function takeStill(folder: GameFolder, scene: Scene): Still {
  const run = startRun(folder, scene);
  const { machine, missingQuestion } = run;
  if (missingQuestion) {
    throw new InputError(`it never shows "${missingQuestion}", which game.json's answers wait for`);
  }
  runFrames(run, scene.frames, scene.holds);
  const screen = screenOf(folder, machine);
  const poster = posterScreenOf(run);
  const font = concatBytes(Array.from({ length: CHARACTERS }, (_, code) => machine.glyph(code)));
  const isStopped = hasStopped(machine);
  runFrames(run, WATCHED_FRAMES - scene.frames);
  return { screen, poster, picture: machine.spec.picture, font, isStopped, stop: machine.stop };
}
