/** Plays any program blindly, as far into ordinary play as blind keys get, and gives its pictures. */

import { openFile } from "../../emu/files/open.ts";
import { NO_OUTPUTS, PICTURE_ONLY } from "../../emu/headless.ts";
import { keyNames } from "../../emu/keys.ts";
import { loadCore } from "../../emu/load.ts";
import type { Machine } from "../../emu/machine.ts";

const SECONDS = 90;
const TITLE_SECONDS = 10;
const MENU_KEYS = "SPACE 1 FIRE RETURN N SPACE 0 Y 2 J S 3".split(" ");
/** Each move holds the keys of every usual layout at once. Walking right scrolls most games. */
const RIGHT = "JOY_RIGHT RIGHT P D";
const MOVES = [RIGHT, "JOY_UP UP Q W", RIGHT, "JOY_LEFT LEFT O", RIGHT, "JOY_DOWN DOWN A"];
const KEYPAD_MOVES = [..."659487A2FC13E0BD"];

export async function startFile(path: string): Promise<Machine> {
  const { machine, media } = await openFile(Deno.readFileSync(path));
  return (await loadCore(machine))({ media, seed: 1 });
}

/** Every two seconds it taps a menu's key, and then holds a move. Yields the time of each picture. */
export function* playBlindly(machine: Machine): Generator<number> {
  const { framesPerSecond } = machine.spec;
  const names = keyNames(machine.spec);
  let held: string[] = [];
  let revision: number | undefined;
  for (let frame = 0; frame < SECONDS * framesPerSecond; frame++) {
    while (machine.tape?.isLoading) machine.runFrame(NO_OUTPUTS);
    const seconds = frame / framesPerSecond - TITLE_SECONDS;
    const wanted = seconds < 0 ? [] : keysAt(seconds, names.length === KEYPAD_MOVES.length);
    for (const key of held) machine.setKey(key, wanted.includes(key));
    held = wanted.filter((key) => names.includes(key));
    for (const key of held) machine.setKey(key, true);
    machine.runFrame(PICTURE_ONLY);
    if (machine.picture.revision !== revision || frame % 5 === 0) {
      yield frame * 1000 / framesPerSecond;
    }
    revision = machine.picture.revision;
  }
}

function keysAt(seconds: number, isKeypad: boolean): string[] {
  if (isKeypad) return seconds % 1 < 0.8 ? [KEYPAD_MOVES[Math.floor(seconds) % 16]] : [];
  const turn = Math.floor(seconds / 2);
  if (seconds % 2 < 0.2) return [MENU_KEYS[turn % MENU_KEYS.length]];
  return seconds % 2 < 0.3 ? [] : MOVES[turn % MOVES.length].split(" ");
}
