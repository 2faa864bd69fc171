/** Explores a program's screens by pressing the keys that each one reads, the likeliest first. */

import type { Steps } from "../headless.ts";
import { type Direction, isKeypad } from "../keys.ts";
import type { Stop } from "../machine.ts";
import { type Control, controlOf, isSpecific, keyOf } from "./control.ts";
import { hiddenKeysIn } from "./hidden_keys.ts";
import { mayShowMovement, movementsIn } from "./movement.ts";
import { type Move, movesIn } from "./moves.ts";
import { hasEnded, nextScene } from "./next_scene.ts";
import { type Scene, StudyCache, wordsIn } from "./scene.ts";
import type { Walker } from "./walker.ts";

export interface Visit extends Scene {
  /** Equal for scenes that read the same keys. */
  kind: string;
  /** The controls that lead from the start to the first scene of this kind. */
  route: (Control | "typing")[];
  /**
   * True if some key acts here without leading to another screen. In a plain menu, every key leads
   * away.
   */
  isPlay: boolean;
}

export interface Ending {
  /** Absent if the program merely returned to BASIC's prompt. */
  stop?: Stop;
  /** True if the program ended before any key was pressed. */
  isUntouched: boolean;
}

type MoveFrom = Move & { from: Visit };

const MOST_WORK = 90_000;
/**
 * Once play is found, the walk stops after this much work with nothing new. CHIP-8 gets more, since
 * its frames are cheap.
 */
const FRUITLESS_WORK_LIMIT = { keypad: 20_000, keyboard: 7000 };
/** Until play is found, the walk allows this many times as much fruitless work. */
const MENU_WORK_FACTOR = 4;
const LONGEST_PLAY_FRAMES = 900;
/** A move loses 1 priority each time that it finds nothing, and is not made below this priority. */
const MIN_PRIORITY = -3;
/** The most scenes in which one key is tested for the direction that it moves things. */
const MOST_SIGHTINGS = 4;
const SELECTING_KEYS = ["SPACE", "FIRE", "RETURN", "ENTER"];

export function specificKeysOf({ controls }: Scene): string[] {
  return controls.filter(isSpecific).map(keyOf);
}

/** Whether `to` reads most of the keys that `from` reads. */
export function carriesOn(from: Scene, to: Scene): boolean {
  const [before, after] = [from, to].map(specificKeysOf);
  return 2 * before.filter((key) => after.includes(key)).length > before.length;
}

export class Walk {
  readonly scenes: Visit[] = [];
  /**
   * The direction in which each key was seen to move something, with one entry for each scene in
   * which it was tested.
   */
  readonly movements = new Map<string, (Direction | undefined)[]>();
  /** Keys that are read on screens that only forcing a branch has reached, such as game over. */
  readonly keysElsewhere: string[] = [];
  /** True if the walk ended because it found nothing new, and not because its time ran out. */
  isThorough = false;

  readonly #walker: Walker;
  readonly #moves: MoveFrom[] = [];
  /**
   * These maps are keyed by kind of scene and name of move. `#failures` counts how often the move
   * found nothing new, and `#stays` says whether it ever stayed on the same screen.
   */
  readonly #failures = new Map<string, number>();
  readonly #stays = new Map<string, boolean>();
  /** The kinds of scene from which a key leads to a scene that reads more keys. */
  readonly #leadsToMoreKeys = new Set<string>();
  readonly #cache = new StudyCache();
  readonly #reached = new Set<number>();
  /**
   * The text of each screen that only waits for a key. Pages of instructions can share code, so
   * only text tells them apart.
   */
  readonly #pages = new Set<string>();
  /**
   * The ending that was reached by the longest route. An error that comes while the walk is only
   * waiting counts as having the longest route of all.
   */
  #ended: Ending & { routeLength: number } | undefined;

  constructor(walker: Walker) {
    this.#walker = walker;
  }

  /** Set if the program stops with an error by itself, or ends where no other key leads further. */
  get ending(): Ending | undefined {
    const { routeLength = -1 } = this.#ended ?? {};
    const goesOn = this.scenes.some(({ isPlay, route }) => isPlay || route.length >= routeLength);
    return goesOn && routeLength < Infinity ? undefined : this.#ended;
  }

  /** The scene of play that reaches most of the program, if play was found. */
  get mainScene(): Visit | undefined {
    const weight = (scene: Visit): number =>
      scene.reached.size * Math.min(specificKeysOf(scene).length, 3);
    return this.scenes.filter((scene) => scene.isPlay && !this.#isMenu(scene))
      .sort((a, b) => weight(b) - weight(a))[0];
  }

  /** Whether pressing a key in scenes like these has always led to another screen, as ESC does. */
  leaves(scenes: Visit | Visit[], key: string): boolean {
    const outcomes = [scenes].flat().map(({ kind }) => this.#stays.get(`${kind} ${key}`));
    return outcomes.includes(false) && !outcomes.includes(true);
  }

  /** `progress` is called whenever the walk knows more about play than it did. */
  *run(progress?: () => void): Steps {
    const walker = this.#walker;
    const fruitlessLimit =
      FRUITLESS_WORK_LIMIT[isKeypad(walker.machine.spec) ? "keypad" : "keyboard"];
    let move: MoveFrom | undefined;
    let lastNewsWork = 0;
    for (;;) {
      const [knowledge, places] = [this.#knowledge, this.#reached.size];
      if (move) {
        walker.goTo(move.from.moment);
        yield* move.make(this.#failuresOf(move));
      }
      yield* this.#arrive(move);
      const { mainScene } = this;
      if (this.#knowledge > knowledge) {
        lastNewsWork = walker.work;
        if (mainScene) progress?.();
      } else if (move && this.#reached.size === places) {
        this.#failures.set(`${move.from.kind} ${move.name}`, this.#failuresOf(move) + 1);
      }
      move = this.#takeBestMove();
      // The walk is not finished until each key of the main scene has been pressed once, however
      // long the menus took.
      const isUntriedMainKey = move?.from.kind === mainScene?.kind &&
        typeof move?.uses === "object" &&
        isSpecific(move.uses) && !this.#failuresOf(move) && !this.#hasPressed(move);
      const fruitless = walker.work - lastNewsWork;
      this.isThorough = !move || !!mainScene && !isUntriedMainKey && fruitless > fruitlessLimit;
      const isStuck = !mainScene && fruitless > MENU_WORK_FACTOR * fruitlessLimit;
      if (this.isThorough || isStuck || walker.work > MOST_WORK) break;
    }
    yield* this.#findHiddenKeys(fruitlessLimit);
  }

  /** A measure of what the walk has learned. It rises with each new key, page and kind of play. */
  get #knowledge(): number {
    const kinds = new Set(this.scenes.filter(({ isPlay }) => isPlay).map(({ kind }) => kind));
    return this.#cache.keys.size + this.#pages.size + kinds.size;
  }

  /**
   * Whether a scene is a menu: its choices are numbered, or two keys move a highlight and another
   * selects.
   */
  #isMenu(scene: Visit): boolean {
    const keys = specificKeysOf(scene);
    const isNumbered = [..."123"].every((digit) => keys.includes(digit)) &&
      2 * keys.filter((key) => /^\d$/.test(key)).length >= keys.length;
    if (isNumbered && !isKeypad(this.#walker.machine.spec)) return true;
    const selects = (key: string): boolean =>
      SELECTING_KEYS.includes(key) && this.leaves(scene, key);
    return (keys.some(selects) || this.#leadsToMoreKeys.has(scene.kind)) &&
      keys.filter((key) => !this.leaves(scene, key) && !key.startsWith("JOY")).length <= 2;
  }

  /** Runs on to the next scene, and learns what `move` led to. */
  *#arrive(move: MoveFrom | undefined): Steps {
    const walker = this.#walker;
    const route = [...move?.from.route ?? [], ...move?.uses ? [move.uses] : []];
    const scene = yield* nextScene(walker, this.#cache, this.#reached, MOST_WORK);
    if (move) this.#noteOutcome(move, scene);
    if (!scene) {
      const { machine: { stop }, holds } = walker;
      const routeLength = move?.name === "wait" && stop ? Infinity : route.length;
      if (!hasEnded(walker.machine) || routeLength <= (this.#ended?.routeLength ?? -1)) return;
      this.#ended = { stop, isUntouched: holds.length === 0, routeLength };
      return;
    }
    const keys = specificKeysOf(scene);
    const kind = scene.takesTyping ? "typing" : keys.sort().join() || `${scene.controls.length}`;
    const earlier = keys.length > 0 ? this.scenes.find((each) => each.kind === kind) : undefined;
    // A scene that was seen before keeps its first route, since a later route to it is a detour.
    const visit = { ...scene, kind, route: earlier?.route ?? route, isPlay: !!earlier?.isPlay };
    this.scenes.push(visit);
    for (const key of keys) this.#cache.keys.add(key);
    if (keys.length < 2 && !visit.isPlay && !scene.takesTyping) this.#pages.add(wordsIn(scene));
    yield* this.#noteMovements(visit);
    const moves = movesIn(walker, visit, () => this.#playOn(visit));
    this.#moves.push(...moves.map((each) => ({ ...each, from: visit })));
  }

  #noteOutcome({ from, uses, name }: MoveFrom, to: Scene | undefined): void {
    if (typeof uses !== "object" || !isSpecific(uses)) return;
    // A scene with no controls proves nothing. The program may only be busy, and may yet return to
    // the same screen.
    if (to?.controls.length === 0 && !to.takesTyping) return;
    // With a single key, the screen must match too, since two different pages may both wait for
    // Space.
    const stays = to !== undefined && carriesOn(from, to) &&
      (specificKeysOf(from).length > 1 || isSameScreen(from, to));
    this.#stays.set(`${from.kind} ${name}`, stays || !!this.#stays.get(`${from.kind} ${name}`));
    const hasMoreKeys = to && specificKeysOf(to).length > specificKeysOf(from).length;
    if (hasMoreKeys && !stays && name !== "ESCAPE") {
      this.#leadsToMoreKeys.add(from.kind);
    }
    for (const scene of this.scenes) scene.isPlay ||= stays && scene.kind === from.kind;
  }

  *#noteMovements(scene: Visit): Steps {
    const walker = this.#walker;
    const movers = scene.controls.filter((each) => mayShowMovement(each, walker.machine.spec));
    const keys = movers.map(keyOf).filter((key) => {
      const ways = this.movements.get(key) ?? [];
      return ways.length < MOST_SIGHTINGS && ways.filter(Boolean).length < 2;
    });
    if (keys.length === 0 || specificKeysOf(scene).length < 2) return;
    const ways = yield* walker.unobserved(scene.moment, movementsIn(walker, scene, keys));
    for (const key of keys) {
      this.movements.set(key, [...this.movements.get(key) ?? [], ways.get(key)]);
    }
  }

  #hasPressed({ from, name }: MoveFrom): boolean {
    return this.#stays.has(`${from.kind} ${name}`);
  }

  #failuresOf({ from, name }: MoveFrom): number {
    return this.#failures.get(`${from.kind} ${name}`) ?? 0;
  }

  /**
   * Removes and returns the move with the highest worth. The newest move wins a tie, so that the
   * walk goes deep.
   */
  #takeBestMove(): MoveFrom | undefined {
    const worth = (move: MoveFrom): number => {
      const { from, priority } = move;
      // In a scene with several keys, one press of each is enough. A scene's only key stays worth
      // pressing, since it may turn many pages.
      const isSpent = this.#hasPressed(move) && specificKeysOf(from).length > 1;
      return priority + (from.isPlay ? 0.5 : 0) - this.#failuresOf(move) - (isSpent ? 2 : 0);
    };
    let [best, bestWorth] = [-1, MIN_PRIORITY];
    for (const [at, each] of this.#moves.map(worth).entries()) {
      if (each >= bestWorth) [best, bestWorth] = [at, each];
    }
    return best < 0 ? undefined : this.#moves.splice(best, 1)[0];
  }

  /**
   * Plays at random until the program reaches new code. Random play is far cheaper than studying
   * scenes.
   */
  *#playOn(from: Visit): Steps {
    const [walker, reached] = [this.#walker, this.#reached];
    // A program that takes one character at a time may want a different key next, so it gets every
    // key that has been seen.
    const all = from.seesChords ? specificKeysOf(from) : [...this.#cache.keys];
    const staying = all.filter((key) => !this.leaves(from, key));
    const [end, before] = [walker.frames + LONGEST_PLAY_FRAMES, reached.size];
    while (walker.frames < end && reached.size === before) {
      yield* walker.playAtRandom(staying.length > 0 ? staying : all, from.holdFrames, 1);
      for (const place of walker.coverage.take()) reached.add(place);
    }
  }

  *#findHiddenKeys(mostWork: number): Steps {
    const [walker, scene] = [this.#walker, this.mainScene];
    if (!scene) return;
    const reached = new Set([this.#reached, ...this.scenes.map((each) => each.reached)]
      .flatMap((places) => [...places]));
    const known = this.scenes.flatMap(({ controls }) => controls.filter(isSpecific))
      .flatMap(({ keys }) => keys);
    const search = hiddenKeysIn(walker, scene, known, reached, mostWork);
    const { inPlay, elsewhere } = yield* walker.unobserved(scene.moment, search);
    scene.controls.push(...inPlay.map(controlOf));
    this.keysElsewhere.push(...elsewhere);
  }
}

function isSameScreen(a: Scene, b: Scene): boolean {
  return wordsIn(a) === wordsIn(b) &&
    Math.abs(a.reached.size - b.reached.size) < a.reached.size / 2;
}
