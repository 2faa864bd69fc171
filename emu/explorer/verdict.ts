/** Judges whether the keys that were found can be trusted to make a pad. */

import { isKeypad } from "../keys.ts";
import type { MachineSpec } from "../machine.ts";
import type { Steering } from "./steering.ts";
import { specificKeysOf, type Visit, type Walk } from "./walk.ts";

export interface Verdict {
  /** Why a pad of these keys may be wrong, as a clause to show the user. */
  doubt?: string;
  /** True if a pad would not be enough, so that the whole keyboard should show. */
  needsKeyboard: boolean;
}

export interface Findings {
  walk: Walk;
  play: Visit[];
  route: Visit["route"];
  steering: Steering;
  /** The keys that are read besides the directions: in play, and anywhere. */
  keys: { playing: string[]; all: string[] };
}

/**
 * If a game has more keys than these limits, not counting directions, a pad would hide too many of
 * them, so the keyboard is shown.
 */
const MOST_KEYS = { keypad: 6, playing: 9, all: 28 };
/**
 * The keys that a one-button game uses. If a game has no directions and uses any other key, the
 * walk has probably found a menu or a demonstration, and not play.
 */
const FIRE_KEYS = ["SPACE", "FIRE", "SHIFT"];

export function verdictOn(findings: Findings, spec: MachineSpec): Verdict {
  const { walk, steering: { directions, disputed }, keys } = findings;
  const failure = failureOf(findings, spec);
  const prefersKeyboard = isKeypad(spec)
    // If the directions are disputed, the whole keypad is shown, where the keys' positions suggest
    // their directions.
    ? keys.all.length > MOST_KEYS.keypad || disputed.length > 0
    : keys.playing.length > MOST_KEYS.playing || keys.all.length > MOST_KEYS.all;
  // A joystick game always gets a pad, since the keyboard hides the joystick's switches on its last
  // layer.
  const hasJoystick = Object.values(directions).some((key) => key.startsWith("JOY"));
  const needsKeyboard = (failure !== undefined || prefersKeyboard) && !hasJoystick;
  const doubt = disputed.length > 0
    ? `it is not clear which ways ${disputed.join(", ")} go`
    : !directions.up && !directions.left && !walk.isThorough && !prefersKeyboard
    ? "it has more screens than were tried"
    : undefined;
  return { doubt: failure ?? doubt, needsKeyboard };
}

function failureOf(
  { walk: { scenes }, play, route, steering, keys }: Findings,
  spec: MachineSpec,
): string | undefined {
  const steers = Object.keys(steering.directions).length + steering.disputed.length > 0;
  const isMostlyTyped = 3 * scenes.filter((scene) => scene.takesTyping).length > scenes.length;
  if (route.includes("typing") || !steers && isMostlyTyped) return "it asks for typing";
  if (scenes.flatMap(specificKeysOf).length === 0) return "no one key made a difference";
  if (play.length === 0) return "only its menus were reached";
  if (!steers && !isKeypad(spec) && keys.playing.some((key) => !FIRE_KEYS.includes(key))) {
    return "no key was seen to steer";
  }
}
