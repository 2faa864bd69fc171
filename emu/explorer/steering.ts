/**
 * Decides which keys are directions. The instructions are the strongest evidence, then custom, and
 * only then movement on the screen. Where they disagree, no key is given an arrow.
 */

import { type Direction, DIRECTIONS, keyNames } from "../keys.ts";
import type { MachineSpec } from "../machine.ts";
import type { Meaning } from "./instructions.ts";

export type Directions = Partial<Record<Direction, string>>;

export interface Evidence {
  /** The keys that act in each scene of play. */
  scenes: string[][];
  meanings: Meaning[];
  movements: ReadonlyMap<string, readonly (Direction | undefined)[]>;
}

export interface Steering {
  /** Two, four, or none. */
  directions: Directions;
  /** The keys of other ways to steer, which a pad can do without. */
  alternatives: string[];
  /** The keys that would have been arrows, had the evidence agreed. */
  disputed: string[];
}

type Axis = readonly [Direction, Direction];

/** Two keys that might go opposite ways. */
interface Pair {
  axis: Axis;
  keys: string[];
  /** Pairs of one custom belong together. */
  custom?: string[];
}

const AXES: Axis[] = [["left", "right"], ["up", "down"]];
/** Up, down, left and right. */
const CUSTOMS = [
  "Q A O P",
  "W S A D",
  "UP DOWN LEFT RIGHT",
  "I K J L",
  "Q A Z X",
  "P L Z X",
  "; / Z X",
  "] \\ Z X",
  "A Z , .",
  "A Z N M",
  "F8 F2 F4 F6",
  "F8 F5 F4 F6",
  "F5 F2 F1 F3",
  "2 8 4 6",
  "5 8 7 9",
  "3 6 7 8",
  "1 4 7 8",
].map((keys) => keys.split(" "));
/** These pairs are so usual that they count alone, unless other keys seem to go their ways. */
const USUAL_PAIRS = ["O,P", "Q,A", "A,D", "W,S", "Z,X", "A,Z", "4,6", "7,9"];
const DIGIT = /^\d$/;

export function steeringOf(evidence: Evidence, spec: MachineSpec): Steering {
  const { joystick } = spec;
  const customs = [...CUSTOMS, ...joystick ? [DIRECTIONS.map((way) => joystick[way])] : []]
    .filter((custom) => custom.every((key) => keyNames(spec).includes(key)));
  const kinds = new Map(evidence.scenes.map((keys) => [keys.toSorted().join(), keys]));
  const judge = new Judge({ ...evidence, scenes: [...kinds.values()] }, customs);
  const pairs = judge.candidates();
  const chosen: Pair[] = [];
  for (const axis of AXES) {
    const [first] = chosen;
    const fitting = pairs.filter((pair) =>
      pair.axis === axis && (!first || judge.fit(first, pair))
    );
    const worth = (pair: Pair): number =>
      judge.strengthOf(pair) + (first?.custom && first.custom === pair.custom ? 5 : 0);
    chosen.push(...fitting.sort((a, b) => worth(b) - worth(a)).slice(0, 1));
  }
  const arrows = chosen.flatMap(({ keys }) => keys);
  const alternatives = pairs
    // Beside other directions, 2, 4, 6 and 8 are as likely to be levels, or squares of a board.
    .filter((pair) => pair.custom?.[0] !== "2" && judge.isAlternative(pair))
    .flatMap(({ keys }) => keys).filter((key) => !arrows.includes(key));
  if (chosen.some((pair) => judge.isDisputed(pair))) {
    return { directions: {}, alternatives, disputed: arrows };
  }
  const entries = chosen.flatMap(({ axis, keys }) => axis.map((way, at) => [way, keys[at]]));
  return { directions: Object.fromEntries(entries), alternatives, disputed: [] };
}

/** Cursor keys and joysticks have their directions printed on them. */
function isArrows({ keys }: Pair): boolean {
  return /UP|LEFT/.test(keys[0]);
}

class Judge {
  constructor(readonly evidence: Evidence, readonly customs: string[][]) {}

  candidates(): Pair[] {
    const all = [...new Set(this.evidence.scenes.flat())];
    return AXES.flatMap((axis) => {
      const customary = this.customs.map((custom) => this.#pairOf(custom, axis))
        .filter((pair) => this.#followsCustom(pair));
      const others = [this.#told, this.#seen].flatMap((wayOf) => {
        const [ones, twos] = axis.map((way) => all.filter((key) => wayOf(key) === way));
        // Two players have a pair each, but one key against two is no pair.
        if (ones.length !== twos.length && wayOf === this.#seen) return [];
        return ones.flatMap((one, at): Pair[] => twos[at] ? [{ axis, keys: [one, twos[at]] }] : []);
      });
      return [...customary, ...others.filter(({ keys }) => this.#scenesWith(keys) > 0)];
    });
  }

  strengthOf(pair: Pair): number {
    const { keys, custom } = pair;
    const share = this.#scenesWith(isArrows(pair) ? keys.slice(0, 1) : keys) /
      this.evidence.scenes.length;
    // A second player's keys are read in fewer kinds of scene than the first's.
    return 60 * share + 10 * this.#agreeing(pair, this.#told) + (custom ? 4 : 0) +
      (this.#isWhole(pair) ? 4 : 0) + (isArrows(pair) ? 3 : this.#agreeing(pair, this.#seen));
  }

  /** Whether two pairs on different axes can be one player's. */
  fit(a: Pair, b: Pair): boolean {
    if (a.keys.some((key) => b.keys.includes(key))) return false;
    if (a.custom && a.custom === b.custom) return true;
    const isBorrowed = this.#isWhole(b) && this.#agreeing(b, this.#told) < 2;
    return !isBorrowed && this.#scenesWith([...a.keys, ...b.keys]) > 0;
  }

  /** Whether a pair that was not chosen steers too, and is not two buttons that sit side by side. */
  isAlternative(pair: Pair): boolean {
    return isArrows(pair) || this.#isWhole(pair) ||
      this.#agreeing(pair, this.#told) + this.#agreeing(pair, this.#seen) > 0;
  }

  isDisputed(pair: Pair): boolean {
    if (isArrows(pair)) return false;
    const reversed = { ...pair, keys: pair.keys.toReversed() };
    const isAgainstCustom = this.customs.some((custom) =>
      this.#pairOf(custom, pair.axis).keys.join() === reversed.keys.join()
    );
    const isContradicted = pair.keys.some((key, at) =>
      ![undefined, pair.axis[at]].includes(this.#told(key))
    );
    // Scenery moves against the player, so one backward sighting is not enough to outweigh letters.
    const isSeenBackwards =
      this.#agreeing(reversed, this.#seen) - this.#agreeing(pair, this.#seen) >=
        (DIGIT.test(pair.keys[0]) ? 1 : 2);
    return isAgainstCustom || isContradicted || isSeenBackwards;
  }

  #pairOf(custom: string[], axis: Axis): Pair {
    return { axis, custom, keys: axis.map((way) => custom[DIRECTIONS.indexOf(way)]) };
  }

  #followsCustom(pair: Pair): boolean {
    const { keys, custom, axis } = pair;
    if (isArrows(pair)) {
      const read = custom!.filter((key) => this.#scenesWith([key]) > 0);
      return read.length > 1 && keys.some((key) => read.includes(key));
    }
    if (this.#scenesWith(keys) === 0) return false;
    const wayOf = (key: string): Direction | undefined => this.#told(key) ?? this.#seen(key);
    const isSupported = keys.some((key) => axis.includes(wayOf(key)!));
    // A row of numbers holds every custom that is made of digits.
    if (DIGIT.test(keys[0]) && this.#scenesWith([..."123"]) > 0) return isSupported;
    if (this.#isWhole(pair)) return true;
    // A changing score can pass for movement once, so it takes two sightings to overrule custom.
    const surely = (key: string): Direction | undefined => this.#told(key) ?? this.#seen(key, 2);
    if (keys.some((key) => surely(key) && !axis.includes(surely(key)!))) return false;
    const rivals = this.evidence.scenes.flat()
      .filter((key) =>
        !keys.includes(key) && axis.includes((DIGIT.test(key) ? wayOf : surely)(key)!)
      );
    // Where one key goes left and its neighbour is seen to go right, custom is no guide.
    if (isSupported) {
      return keys.every(wayOf) || new Set(rivals.map(wayOf)).size !== 1 || axis === AXES[1];
    }
    return rivals.length === 0 && USUAL_PAIRS.includes(keys.join());
  }

  #isWhole({ custom }: Pair): boolean {
    return custom !== undefined && custom.every((key) => this.#scenesWith([key]) > 0);
  }

  #scenesWith(keys: string[]): number {
    return this.evidence.scenes.filter((scene) => keys.every((key) => scene.includes(key))).length;
  }

  #agreeing({ axis, keys }: Pair, wayOf: (key: string) => Direction | undefined): number {
    return keys.filter((key, at) => wayOf(key) === axis[at]).length;
  }

  /** The one way that the instructions give a key. */
  readonly #told = (key: string): Direction | undefined => {
    const ways = this.evidence.meanings.filter((each) => each.key === key && each.way)
      .map(({ way }) => way);
    return new Set(ways).size === 1 ? ways[0] : undefined;
  };

  /** The way that a key moved something more often than all other ways together. */
  readonly #seen = (key: string, leastSightings = 1): Direction | undefined => {
    const ways = this.evidence.movements.get(key)?.filter(Boolean) ?? [];
    if (ways.length < leastSightings) return;
    return ways.find((way) => 2 * ways.filter((each) => each === way).length > ways.length);
  };
}
