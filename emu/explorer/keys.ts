/** Sorts the keys that a walk found into directions, main keys and the rest. */

import { DIRECTIONS, isKeypad, keyNames } from "../keys.ts";
import type { MachineSpec } from "../machine.ts";
import {
  type Control,
  controlOf,
  isSpecific,
  keyOf,
  likelihoodOf,
  namesOf,
  rangeOf,
} from "./control.ts";
import { LARGEST_SPRITE_SHARE } from "./difference.ts";
import { type Meaning, meaningsIn } from "./instructions.ts";
import { type Directions, steeringOf } from "./steering.ts";
import { carriesOn, specificKeysOf, type Visit, type Walk } from "./walk.ts";

export interface FoundKeys {
  directions: Directions;
  /** The program can tell when two directions are held at once. */
  diagonals: boolean;
  /** The other keys of play, the most used first. */
  playing: string[];
  /** The keys that lead from the start to play. */
  starting: string[];
  /** Every other key that the program reads: in menus, to pause or quit, or to steer another way. */
  others: string[];
  /** What the instructions say that keys do. */
  labels: Record<string, string>;
  /** Why a pad of these may be wrong, as a clause to show the user. */
  doubt?: string;
  /** A pad would not do, so the whole keyboard should show. */
  needsKeyboard: boolean;
}

/** With more keys in play than these, besides directions, a pad would hide too many of them. */
const MOST_PLAYING = { keypad: 6, keyboard: 9 };
const MOST_OTHERS = 24;
const NEW_SCREEN_SHARE = 0.25;
const LONGEST_LABEL = 12;
/** What these do is never part of play, whatever the walk saw. */
const INTERRUPTS = /\b(quit|exit|pause|abort|music|sound|menu|restart|reset|salir|pausa)\b/i;
const SAYS_NOTHING = /^(move|use|press|hit|keys?|or|and|to)$|^(press|or|and) /;
const ASKS_FOR_TYPING = "it asks for typing";

export function keysFrom(walk: Walk, spec: MachineSpec, readme = ""): FoundKeys {
  const { scenes, movements } = walk;
  const meanings = [readme.split(/\r\n?|\n/), rowsOf(scenes)]
    .flatMap((lines) => meaningsIn(lines, spec));
  const play = scenesOfPlay(walk, spec);
  const acting = (scene: Visit): Control[] => scene.controls.filter(isSpecific);
  const mayBeArrows = (scene: Visit): Control[] =>
    acting(scene).filter((control) =>
      isKeypad(spec) || control.share <= NEW_SCREEN_SHARE || !walk.leaves(scene, keyOf(control))
    );
  const { directions, alternatives, disputed } = steeringOf(
    { scenes: play.map((scene) => mayBeArrows(scene).flatMap(namesOf)), meanings, movements },
    spec,
  );
  const arrows = Object.values(directions);
  const arrowsIn = (scene: Visit): number =>
    arrows.filter((key) => acting(scene).some(({ keys }) => keys.includes(key))).length;
  const steered = play.filter((scene) => arrows.length === 0 || arrowsIn(scene) > 0);
  const keysOfRange = (control: Control): string[] => rangeOf(control, keyNames(spec).length);

  const chosen = [...arrows, ...disputed];
  /** Takes a key for each control that the keys chosen so far do not work. */
  const choose = (controls: Control[]): string[] => {
    const first = chosen.length;
    for (const control of controls) {
      if (!control.keys.some((key) => chosen.includes(key))) chosen.push(keyOf(control));
    }
    return chosen.slice(first);
  };
  const isMain = (scene: Visit, control: Control): boolean => {
    const key = keyOf(control);
    if (isKeypad(spec)) return true;
    if (key === "ESCAPE" || alternatives.includes(key)) return false;
    const actions = meanings.filter((each) => each.key === key).map(({ action }) => action);
    if (actions.length > 0 && actions.every((action) => INTERRUPTS.test(action))) return false;
    // One of a row of digits may have happened to end the game.
    return !walk.leaves(scene, key) || /\d/.test(key) && specificKeysOf(scene).includes("3") ||
      key.length > 1 && likelihoodOf(key) > 0;
  };
  const used = steered.flatMap((scene) => acting(scene).filter((each) => isMain(scene, each)));
  const uses = (control: Control): number =>
    used.filter(({ keys }) => keys.includes(keyOf(control))).length +
    (control.keys.includes("FIRE") === arrows.includes(spec.joystick?.left ?? "") ? 0.1 : 0) +
    likelihoodOf(keyOf(control)) / 100;
  const byUse = used.toSorted((a, b) => keyOf(a) < keyOf(b) ? -1 : 1)
    .sort((a, b) => uses(b) - uses(a));
  const playing = [...disputed];
  for (const control of byUse) {
    if (!hasTwin(keyOf(control), chosen, steered)) playing.push(...choose([control]));
  }
  const ranges = steered.flatMap(({ controls }) => controls.filter(({ share }) => share > 0))
    .flatMap(keysOfRange);
  playing.push(...choose(ranges.map(controlOf)));
  if (arrows.length === 0) {
    // In "5 for yes, any other key for no", one of the others is needed.
    const anyKeys = steered.flatMap(({ controls }) => controls)
      .filter((control) => !isSpecific(control) && control.share > NEW_SCREEN_SHARE);
    playing.push(...choose(anyKeys));
  }
  // On a keypad another screen is as likely to be another part of the game as to be a menu.
  if (isKeypad(spec)) playing.push(...choose(walk.keysElsewhere.map(controlOf)));

  const [{ route = [] } = {}] = steered.toSorted((a, b) =>
    arrowsIn(b) - arrowsIn(a) || a.route.length - b.route.length
  );
  const starting = choose(route.filter((step) => step !== "typing"));
  const everything = scenes.flatMap(({ controls }) => controls);
  const others = [
    ...choose([...everything.filter(isSpecific), ...walk.keysElsewhere.map(controlOf)]),
    ...new Set(everything.flatMap(keysOfRange).filter((key) => !chosen.includes(key))),
  ].sort((a, b) => a.length - b.length || (a < b ? -1 : 1));

  const isTyped = route.includes("typing") ||
    arrows.length === 0 && 3 * scenes.filter((scene) => scene.takesTyping).length > scenes.length;
  const failure = isTyped
    ? ASKS_FOR_TYPING
    : !everything.some(isSpecific)
    ? "no one key made a difference"
    : play.length === 0
    ? "only its menus were reached"
    : undefined;
  const isCrowded = isKeypad(spec)
    ? chosen.length - arrows.length > MOST_PLAYING.keypad
    : playing.length > MOST_PLAYING.keyboard || others.length > MOST_OTHERS;
  return {
    directions,
    diagonals: arrows.length === DIRECTIONS.length && steered.some((scene) => scene.seesChords),
    playing,
    starting,
    others,
    // A key that only starts the game is not the second player's "left", whatever a table says.
    labels: labelsFrom(meanings.filter(({ key, way }) => !way || !starting.includes(key))),
    doubt: failure ?? (isCrowded ? undefined : doubtAbout(walk, arrows, disputed)),
    // No keyboard has the joystick's switches.
    needsKeyboard: (failure !== undefined || isCrowded) && !arrows[0]?.startsWith("JOY"),
  };
}

function doubtAbout(
  walk: Walk,
  arrows: string[],
  disputed: string[],
): string | undefined {
  if (disputed.length > 0) return `it is not clear which ways ${disputed.join(", ")} go`;
  if (arrows.length === 0 && !walk.isThorough) return "it has more screens than were tried";
}

/** The scene that reaches most of the program is play, and so are those that read the same keys. */
function scenesOfPlay({ scenes, mainScene: best }: Walk, spec: MachineSpec): Visit[] {
  // A keypad game has few keys, so its menus are not worth telling from its play.
  if (isKeypad(spec)) return scenes.filter((scene) => specificKeysOf(scene).length > 0);
  return scenes.filter((scene) =>
    best && (carriesOn(best, scene) || scene.isPlay && specificKeysOf(scene).length > 1 &&
        carriesOn(scene, best))
  );
}

/** What is not ASCII on a screen is the game's own drawing. */
function rowsOf(scenes: Visit[]): string[] {
  return [...new Set(scenes.flatMap(({ text }) => text))].map((row) => row.replace(/[^ -~]/g, " "));
}

/** Whether a chosen key has changed the screen just as this one did, wherever either changed it. */
function hasTwin(key: string, chosen: string[], scenes: Visit[]): boolean {
  return chosen.some((other) => {
    const pairs = scenes.map(({ controls }) =>
      [key, other].map((each) => controls.find(({ keys }) => keys.includes(each)))
    ).filter(([a]) => a !== undefined);
    // Two keys that have only walked into walls may part company later.
    const isDevice = key.length > 1 || other.length > 1;
    return isDevice && pairs.every(([a, b]) => a!.effect === b?.effect) &&
      pairs.some(([a]) => a!.share > 0 && a!.share <= LARGEST_SPRITE_SHARE);
  });
}

/** A key is labelled only if the instructions give it one short meaning, apart from starting. */
function labelsFrom(meanings: Meaning[]): Record<string, string> {
  const labels: Record<string, string> = {};
  for (const key of new Set(meanings.map(({ key }) => key))) {
    const all = meanings.filter((each) => each.key === key).map(({ action, way }) =>
      way ?? action.toLowerCase().replace(/ (the|a|an|your)(?= )/g, "").replace(/ game$/, "")
    );
    const inPlay = all.filter((action) => !/^(start|play|begin|continue)\b/.test(action));
    const [label, ...rivals] = new Set(inPlay.length > 0 ? inPlay : all);
    if (rivals.length === 0 && !SAYS_NOTHING.test(label) && label.length <= LONGEST_LABEL) {
      labels[key] = label[0].toUpperCase() + label.slice(1);
    }
  }
  return labels;
}
