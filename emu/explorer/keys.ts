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
import { labelsFrom } from "./labels.ts";
import { type Directions, type Steering, steeringOf } from "./steering.ts";
import { type Verdict, verdictOn } from "./verdict.ts";
import { carriesOn, specificKeysOf, type Visit, type Walk } from "./walk.ts";

export interface FoundKeys extends Verdict {
  directions: Directions;
  /** True if the program can detect two directions held at once. */
  diagonals: boolean;
  /** The keys that are used in play, apart from the directions, the most used first. */
  playing: string[];
  /** The keys that lead from the start to play. */
  starting: string[];
  /**
   * Every other key that the program reads: in menus, to pause or quit, or as a second set of
   * directions.
   */
  others: string[];
  /** What the instructions say that keys do. */
  labels: Record<string, string>;
}

const NEW_SCREEN_SHARE = 0.25;
/** Matches the actions that are never part of play, whatever the walk saw. */
const INTERRUPTS = /\b(quit|exit|pause|abort|music|sound|menu|restart|reset|salir|pausa)\b/i;

export function keysFrom(walk: Walk, spec: MachineSpec, readme = ""): FoundKeys {
  const meanings = meaningsIn([...readme.split(/\r\n?|\n/), ...rowsOf(walk.scenes)], spec);
  const play = scenesOfPlay(walk, spec);
  const steering = steeringIn(play, walk, meanings, spec);
  const { directions, disputed } = steering;
  const arrows = Object.values(directions);
  const arrowsIn = ({ controls }: Visit): number =>
    controls.filter(isSpecific).filter(({ keys }) => keys.some((key) => arrows.includes(key)))
      .length;
  const steered = play.filter((scene) => arrows.length === 0 || arrowsIn(scene) > 0);
  const [{ route = [] } = {}] = steered.toSorted((a, b) =>
    arrowsIn(b) - arrowsIn(a) || a.route.length - b.route.length
  );

  const chosen = [...arrows, ...disputed];
  /** Chooses a key for each control that no chosen key operates yet. */
  const choose = (controls: Control[]): string[] =>
    controls.flatMap((control) => {
      if (control.keys.some((key) => chosen.includes(key))) return [];
      chosen.push(keyOf(control));
      return keyOf(control);
    });
  const playing = [...disputed];
  for (const control of controlsOfPlay(steered, walk, steering, meanings, spec)) {
    if (!hasTwin(keyOf(control), chosen, steered)) playing.push(...choose([control]));
  }
  const starting = choose(route.filter((step) => step !== "typing"));
  const everything = walk.scenes.flatMap(({ controls }) => controls);
  const others = choose([
    ...everything.filter(isSpecific),
    ...[...walk.keysElsewhere, ...rangesIn(everything, spec)].map(controlOf),
  ]).sort((a, b) => a.length - b.length || (a < b ? -1 : 1));

  const keys = { playing, all: chosen.slice(arrows.length) };
  return {
    directions,
    diagonals: arrows.length === DIRECTIONS.length && steered.some((scene) => scene.seesChords),
    playing,
    starting,
    others,
    // A key that only starts the game gets no direction as its label, even if the instructions list
    // it as the second player's "left".
    labels: labelsFrom(meanings.filter(({ key, way }) => !way || !starting.includes(key))),
    ...verdictOn({ walk, play, route, steering, keys }, spec),
  };
}

function steeringIn(play: Visit[], walk: Walk, meanings: Meaning[], spec: MachineSpec): Steering {
  // A key that leaves the game is not a direction, as when Q quits and A aborts.
  const mayBeArrow = (control: Control): boolean =>
    isSpecific(control) &&
    (isKeypad(spec) || control.share <= NEW_SCREEN_SHARE || !walk.leaves(play, keyOf(control)));
  const scenes = play.map(({ controls }) => controls.filter(mayBeArrow).flatMap(namesOf));
  return steeringOf({ scenes, meanings, movements: walk.movements }, spec);
}

/** The controls that belong on the pad itself, the most used first. */
function controlsOfPlay(
  scenes: Visit[],
  walk: Walk,
  { directions, alternatives }: Steering,
  meanings: Meaning[],
  spec: MachineSpec,
): Control[] {
  const isMain = (key: string): boolean => {
    if (isKeypad(spec)) return true;
    const actions = meanings.filter((each) => each.key === key).map(({ action }) => action);
    const interrupts = actions.length > 0 && actions.every((action) => INTERRUPTS.test(action));
    if (/^(ESCAPE|JOY)/.test(key) || alternatives.includes(key) || interrupts) return false;
    // A key that always led to another screen is not a main key. Usual fire keys such as Space are
    // excepted, since the game may have ended by chance each time that they were tried.
    return !walk.leaves(scenes, key) || key.length > 1 && likelihoodOf(key) > 0;
  };
  const all = scenes.flatMap(({ controls }) => controls);
  const main = all.filter((control) => isSpecific(control) && isMain(keyOf(control)));
  const hasJoystick = spec.joystick !== undefined && directions.left === spec.joystick.left;
  // The usual fire key is sorted first, since the first button is the largest and is also a
  // gamepad's A.
  const usageOf = (key: string): number =>
    key === (hasJoystick ? spec.joystick?.fire : "SPACE")
      ? Infinity
      : main.filter(({ keys }) => keys.includes(key)).length + likelihoodOf(key) / 2;
  const keys = [...new Set(main.map(keyOf))].sort().sort((a, b) => usageOf(b) - usageOf(a));
  const steers = Object.keys(directions).length > 0;
  return [
    ...keys.flatMap((key) => main.filter((control) => keyOf(control) === key)),
    ...rangesIn(all.filter(({ share }) => share > 0), spec).map(controlOf),
    // A game with no directions may ask "5 for yes, any other key for no", so the pad needs a key
    // that serves as "any other".
    ...all.filter((control) => !steers && !isSpecific(control) && control.share > NEW_SCREEN_SHARE),
    // In a keypad game, keys from other screens go on the pad too, since such a screen is as likely
    // to be part of the game as to be a menu.
    ...isKeypad(spec) ? walk.keysElsewhere.map(controlOf) : [],
  ];
}

function rangesIn(controls: Control[], spec: MachineSpec): string[] {
  const { length } = keyNames(spec);
  return controls.flatMap((control) => rangeOf(control, length));
}

/**
 * Returns the scenes of play: the walk's main scene, and the scenes that read mostly the same keys.
 */
function scenesOfPlay({ scenes, mainScene: best }: Walk, spec: MachineSpec): Visit[] {
  // A keypad game has so few keys that its menus can count as play too.
  if (isKeypad(spec)) return scenes.filter((scene) => specificKeysOf(scene).length > 0);
  return scenes.filter((scene) =>
    best && (carriesOn(best, scene) || scene.isPlay && specificKeysOf(scene).length > 1 &&
        carriesOn(scene, best))
  );
}

/**
 * Returns the rows of text in the scenes. Characters outside ASCII are graphics, and are blanked.
 */
function rowsOf(scenes: Visit[]): string[] {
  return [...new Set(scenes.flatMap(({ text }) => text))].map((row) => row.replace(/[^ -~]/g, " "));
}

/**
 * Whether a key duplicates one that is already chosen, by having the same effect in every scene.
 */
function hasTwin(key: string, chosen: string[], scenes: Visit[]): boolean {
  return chosen.some((other) => {
    const pairs = scenes.map(({ controls }) =>
      [key, other].map((each) => controls.find(({ keys }) => keys.includes(each)))
    ).filter(([a]) => a !== undefined);
    // Two letters may seem to have the same effect only because both walked into walls. So keys
    // count as twins only if at least one of the two is a named key, such as FIRE.
    const hasNamedKey = key.length > 1 || other.length > 1;
    return hasNamedKey && pairs.every(([a, b]) => a!.effect === b?.effect) &&
      pairs.some(([a]) => a!.share > 0 && a!.share <= LARGEST_SPRITE_SHARE);
  });
}
