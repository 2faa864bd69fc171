/**
 * Decides which keys are directions. The instructions are the strongest evidence, then conventional
 * layouts such as QAOP, and only then movement on the screen. If they disagree, no key becomes a
 * direction.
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
  /** There are two directions, four or none. */
  directions: Directions;
  /** The keys of any second set of directions, which the pad can leave out. */
  alternatives: string[];
  /** The keys that would have been the directions if the evidence had agreed. */
  disputed: string[];
}

type Axis = readonly [Direction, Direction];

/** Two keys that might go opposite ways. */
interface Pair {
  axis: Axis;
  keys: string[];
  /** The conventional layout that the pair comes from. Pairs from one layout belong together. */
  layout?: string[];
}

const AXES: Axis[] = [["left", "right"], ["up", "down"]];
/** The conventional layouts, each in the order up, down, left, right. */
const LAYOUTS = [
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
/**
 * These pairs are so common that they count as directions without the rest of their layout, unless
 * other keys seem to move along the same axis.
 */
const USUAL_PAIRS = ["O,P", "Q,A", "A,D", "W,S", "Z,X", "A,Z", "4,6", "7,9"];
const DIGIT = /^\d$/;

export function steeringOf(evidence: Evidence, spec: MachineSpec): Steering {
  const { joystick } = spec;
  const layouts = [...LAYOUTS, ...joystick ? [DIRECTIONS.map((way) => joystick[way])] : []]
    .filter((layout) => layout.every((key) => keyNames(spec).includes(key)));
  const kinds = new Map(evidence.scenes.map((keys) => [keys.toSorted().join(), keys]));
  const rater = new PairRater({ ...evidence, scenes: [...kinds.values()] }, layouts);
  const pairs = rater.candidates();
  const chosen: Pair[] = [];
  for (const axis of AXES) {
    const [first] = chosen;
    const fitting = pairs.filter((pair) =>
      pair.axis === axis && (!first || rater.fit(first, pair))
    );
    const worth = (pair: Pair): number =>
      rater.strengthOf(pair) + (first?.layout && first.layout === pair.layout ? 5 : 0);
    chosen.push(...fitting.sort((a, b) => worth(b) - worth(a)).slice(0, 1));
  }
  const arrows = chosen.flatMap(({ keys }) => keys);
  const alternatives = pairs
    // The 2, 4, 6, 8 layout never counts as an alternative. In a game with other directions, those
    // keys are as likely to choose levels or squares of a board.
    .filter((pair) => pair.layout?.[0] !== "2" && rater.isAlternative(pair))
    .flatMap(({ keys }) => keys).filter((key) => !arrows.includes(key));
  if (chosen.some((pair) => rater.isDisputed(pair) || rater.isOutweighed(pair, pairs))) {
    return { directions: {}, alternatives, disputed: arrows };
  }
  const entries = chosen.flatMap(({ axis, keys }) => axis.map((way, at) => [way, keys[at]]));
  return { directions: Object.fromEntries(entries), alternatives, disputed: [] };
}

/**
 * Whether a pair is cursor keys or joystick switches, whose directions are known from their names.
 */
function isArrows({ keys }: Pair): boolean {
  return /UP|LEFT/.test(keys[0]);
}

class PairRater {
  constructor(readonly evidence: Evidence, readonly layouts: string[][]) {}

  candidates(): Pair[] {
    const all = [...new Set(this.evidence.scenes.flat())];
    return AXES.flatMap((axis) => {
      const conventional = this.layouts.map((layout) => this.#pairOf(layout, axis))
        .filter((pair) => this.#followsLayout(pair));
      const others = [this.#toldDirection, this.#seenDirection].flatMap((wayOf) => {
        const [firstKeys, secondKeys] = axis.map((way) => all.filter((key) => wayOf(key) === way));
        // Keys are paired in order, since two players have a pair each. If movement gave unequal
        // numbers of keys for the two directions, it is unreliable and no pair is made.
        if (firstKeys.length !== secondKeys.length && wayOf === this.#seenDirection) return [];
        return firstKeys.flatMap((one, at): Pair[] =>
          secondKeys[at] ? [{ axis, keys: [one, secondKeys[at]] }] : []
        );
      });
      return [...conventional, ...others.filter(({ keys }) => this.#scenesWith(keys) > 0)];
    });
  }

  strengthOf(pair: Pair): number {
    const { keys, layout } = pair;
    const share = this.#scenesWith(isArrows(pair) ? keys.slice(0, 1) : keys) /
      this.evidence.scenes.length;
    // The share of scenes weighs most, which favours the first player's keys: a second player's
    // keys are read in fewer kinds of scene.
    return 60 * share + 10 * this.#agreeing(pair, this.#toldDirection) + (layout ? 4 : 0) +
      (this.#isWholeLayoutRead(pair) ? 4 : 0) +
      (isArrows(pair) ? 3 : this.#agreeing(pair, this.#seenDirection));
  }

  /** Whether two pairs on different axes can belong to the same player. */
  fit(a: Pair, b: Pair): boolean {
    if (a.keys.some((key) => b.keys.includes(key))) return false;
    if (a.layout && a.layout === b.layout) return true;
    const isBorrowed = this.#isWholeLayoutRead(b) && this.#agreeing(b, this.#toldDirection) < 2;
    return !isBorrowed && this.#scenesWith([...a.keys, ...b.keys]) > 0;
  }

  /**
   * Whether a pair that was not chosen is a second set of directions, rather than two buttons that
   * happen to sit side by side.
   */
  isAlternative(pair: Pair): boolean {
    return isArrows(pair) || this.#isWholeLayoutRead(pair) ||
      this.#agreeing(pair, this.#toldDirection) + this.#agreeing(pair, this.#seenDirection) > 0;
  }

  isDisputed(pair: Pair): boolean {
    if (isArrows(pair)) return false;
    const reversed = { ...pair, keys: pair.keys.toReversed() };
    const isAgainstLayout = this.layouts.some((layout) =>
      this.#pairOf(layout, pair.axis).keys.join() === reversed.keys.join()
    );
    const isContradicted = pair.keys.some((key, at) =>
      ![undefined, pair.axis[at]].includes(this.#toldDirection(key))
    );
    // Scenery scrolls the opposite way to the player. So it takes both keys seen moving backwards
    // to overrule a pair of letters, though one key is enough for digits.
    const isSeenBackwards =
      this.#agreeing(reversed, this.#seenDirection) - this.#agreeing(pair, this.#seenDirection) >=
        (DIGIT.test(pair.keys[0]) ? 1 : 2);
    return isAgainstLayout || isContradicted || isSeenBackwards;
  }

  /**
   * Whether only the instructions support a pair, while a layout and movement both support another
   * pair. The other pair is then more credible, since text such as "1 = left" may describe a
   * program's variables and not its keys.
   */
  isOutweighed(pair: Pair, others: Pair[]): boolean {
    const isSeen = (each: Pair): boolean => this.#agreeing(each, this.#seenDirection) > 0;
    const isUsual = (each: Pair): boolean =>
      each.axis === pair.axis && this.#isWholeLayoutRead(each);
    const rivals = others.filter((each) => isUsual(each) && isSeen(each));
    return !pair.layout && !isSeen(pair) && rivals.length > 0;
  }

  #pairOf(layout: string[], axis: Axis): Pair {
    return { axis, layout, keys: axis.map((way) => layout[DIRECTIONS.indexOf(way)]) };
  }

  #followsLayout(pair: Pair): boolean {
    const { keys, layout, axis } = pair;
    if (isArrows(pair)) {
      const read = layout!.filter((key) => this.#scenesWith([key]) > 0);
      return read.length > 1 && keys.some((key) => read.includes(key));
    }
    if (this.#scenesWith(keys) === 0) return false;
    const wayOf = (key: string): Direction | undefined =>
      this.#toldDirection(key) ?? this.#seenDirection(key);
    const isSupported = keys.some((key) => axis.includes(wayOf(key)!));
    // A program that reads 1, 2 and 3 may read every digit, so a layout of digits needs other
    // evidence.
    if (DIGIT.test(keys[0]) && this.#scenesWith([..."123"]) > 0) return isSupported;
    if (this.#isWholeLayoutRead(pair)) return true;
    // A changing score can look like movement once, so it takes two sightings to overrule a layout.
    const surely = (key: string): Direction | undefined =>
      this.#toldDirection(key) ?? this.#seenDirection(key, 2);
    if (keys.some((key) => surely(key) && !axis.includes(surely(key)!))) return false;
    const rivals = this.evidence.scenes.flat()
      .filter((key) =>
        !keys.includes(key) && axis.includes((DIGIT.test(key) ? wayOf : surely)(key)!)
      );
    // On the horizontal axis, the layout is rejected if only one of its keys has a known direction
    // and an outside key seems to be that key's partner.
    if (isSupported) {
      return keys.every(wayOf) || new Set(rivals.map(wayOf)).size !== 1 || axis === AXES[1];
    }
    return rivals.length === 0 && USUAL_PAIRS.includes(keys.join());
  }

  #isWholeLayoutRead({ layout }: Pair): boolean {
    return layout !== undefined && layout.every((key) => this.#scenesWith([key]) > 0);
  }

  #scenesWith(keys: string[]): number {
    return this.evidence.scenes.filter((scene) => keys.every((key) => scene.includes(key))).length;
  }

  #agreeing({ axis, keys }: Pair, wayOf: (key: string) => Direction | undefined): number {
    return keys.filter((key, at) => wayOf(key) === axis[at]).length;
  }

  /** The direction that the instructions give a key, if they give only one. */
  readonly #toldDirection = (key: string): Direction | undefined => {
    const ways = this.evidence.meanings.filter((each) => each.key === key && each.way)
      .map(({ way }) => way);
    return new Set(ways).size === 1 ? ways[0] : undefined;
  };

  /** The direction in which a key moved something, if more than half of its sightings agree. */
  readonly #seenDirection = (key: string, leastSightings = 1): Direction | undefined => {
    const ways = this.evidence.movements.get(key)?.filter(Boolean) ?? [];
    if (ways.length < leastSightings) return;
    return ways.find((way) => 2 * ways.filter((each) => each === way).length > ways.length);
  };
}
