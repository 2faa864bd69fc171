/** Walks through a program's screens by the keys that each one reads, trying the likeliest first. */

import { hasStopped, type Steps } from "../headless.ts";
import type { Direction } from "../keys.ts";
import type { Machine, Stop } from "../machine.ts";
import { type Control, isSpecific, keyOf, likelihoodOf } from "./control.ts";
import { LARGEST_SPRITE_SHARE } from "./difference.ts";
import { startingKeysIn } from "./instructions.ts";
import { movementsIn } from "./movement.ts";
import { keysOffered, type Scene, studyScene } from "./scene.ts";
import type { Walker } from "./walker.ts";

export interface Visit extends Scene {
  /** Equal for scenes that read the same keys. */
  kind: string;
  /** What was used on the shortest known way here from the start. */
  route: (Control | "typing")[];
  /** Some key acts here without leading to another screen, which a plain menu's keys never do. */
  isPlay: boolean;
}

export interface Ending {
  /** Absent if the program merely returned to BASIC's prompt. */
  stop?: Stop;
  /** It ended before any key was pressed. */
  isUntouched: boolean;
}

interface Move {
  from: Visit;
  /** The control that it presses, if it presses just one. */
  control?: Control;
  /** With the scene's kind, this tells apart the moves that are worth making once each. */
  name: string;
  promise: number;
  route: Visit["route"];
  make(repeats: number): Steps;
}

/** The most work for a whole walk, and how much may pass without a new key once play is found. */
const MOST_WORK = 90_000;
const PATIENCE_WORK = 14_000;
/** A BASIC program can take over two minutes to draw its first screen. */
const LONGEST_DEAFNESS_FRAMES = 8000;
const DEAF_FRAMES_BETWEEN_STUDIES = 500;
const SETTLING_FRAMES = 30;
const MOST_SHORT_WAITS = 3;
const FIRST_WAIT_FRAMES = 150;
const LONGEST_WAIT_FRAMES = 1200;
const LONGEST_PLAY_FRAMES = 900;
/** Each time that a move finds nothing it promises 1 less, and below this it is not made. */
const LEAST_PROMISE = -3;
/** How many scenes are searched for the way that one key moves things. */
const MOST_SIGHTINGS = 4;
/** BASIC's own last word, after which nothing on the screen is the game's. */
const PROMPT = /^(Ready|Break( in \d+)?|\d+ (OK|STOP statement),.*)$/;

function isPrompt(row: string): boolean {
  return PROMPT.test(row.replace(/[^ -~]/g, "").trim());
}

export function hasEnded(machine: Machine): boolean {
  return hasStopped(machine) ||
    isPrompt(machine.screenText().findLast((row) => /[!-~]/.test(row)) ?? "");
}

export function specificKeysOf({ controls }: Scene): string[] {
  return controls.filter(isSpecific).map(keyOf);
}

/** Whether most of the keys that one scene reads are read in another. */
export function carriesOn(from: Scene, to: Scene): boolean {
  const [before, after] = [from, to].map(specificKeysOf);
  return 2 * before.filter((key) => after.includes(key)).length > before.length;
}

export class Walk {
  readonly scenes: Visit[] = [];
  /** The ways in which each key was seen to move something, one entry for each scene searched. */
  readonly movements = new Map<string, (Direction | undefined)[]>();
  /** It ended because it found nothing new, and not because its time ran out. */
  isThorough = false;

  readonly #walker: Walker;
  readonly #moves: Move[] = [];
  /** By kind of scene and name of move: how often it found nothing, and whether it ever stayed. */
  readonly #failures = new Map<string, number>();
  readonly #stays = new Map<string, boolean>();
  readonly #known = new Set<string>();
  readonly #reached = new Set<number>();
  readonly #texts = new Set<string>();
  #deadline = MOST_WORK;
  #hasFoundPlaces = false;
  /** The furthest point at which the program ended. One that breaks down by itself is past all. */
  #ended: Ending & { routeLength: number } | undefined;

  constructor(walker: Walker) {
    this.#walker = walker;
  }

  /** Set if the program breaks down by itself, or ends where no other key leads further. */
  get ending(): Ending | undefined {
    const { routeLength = -1 } = this.#ended ?? {};
    const goesOn = this.scenes.some(({ isPlay, route }) => isPlay || route.length >= routeLength);
    return goesOn && routeLength < Infinity ? undefined : this.#ended;
  }

  /** Whether pressing a key in this kind of scene has always led to another screen, as ESC does. */
  leaves({ kind }: Visit, key: string): boolean {
    return this.#stays.get(`${kind} ${key}`) === false;
  }

  /** `progress` is called whenever the walk knows more about play than it did. */
  *run(progress?: () => void): Steps {
    const walker = this.#walker;
    let move: Move | undefined;
    for (;;) {
      const [keys, plays] = [this.#known.size, this.#playKinds()];
      yield* this.#arrive(move);
      if (this.#playKinds() > 0 && (this.#known.size > keys || this.#playKinds() > plays)) {
        this.#deadline = Math.min(walker.work + PATIENCE_WORK, MOST_WORK);
        progress?.();
      }
      move = this.#takeBestMove();
      this.isThorough = !move || this.#deadline < MOST_WORK;
      if (!move || walker.work > this.#deadline) return;
      walker.goTo(move.from.moment);
      yield* move.make(this.#failuresOf(move));
    }
  }

  /** Runs on to the next scene, studies it, and learns what `move` led to. */
  *#arrive(move: Move | undefined): Steps {
    const scene = yield* this.#nextScene();
    const from = move?.from;
    if (move?.control && from) this.#noteOutcome(from, move.control, scene?.visit);
    if (move && !scene?.isNew) {
      this.#failures.set(`${move.from.kind} ${move.name}`, this.#failuresOf(move) + 1);
    }
    if (!scene) {
      const { machine, holds } = this.#walker;
      if (!hasEnded(machine)) return;
      const route = move?.name === "wait" && machine.stop ? Infinity : move?.route.length ?? 0;
      if (route <= (this.#ended?.routeLength ?? -1)) return;
      this.#ended = { stop: machine.stop, isUntouched: holds.length === 0, routeLength: route };
      return;
    }
    const { visit } = scene;
    // Coming back to a menu is no part of the way through it.
    const earlier = this.scenes.find(({ kind }) => kind === visit.kind);
    visit.route = earlier && visit.controls.some(isSpecific) ? earlier.route : move?.route ?? [];
    visit.isPlay = earlier?.isPlay ?? false;
    this.scenes.push(visit);
    yield* this.#noteMovements(visit);
    this.#moves.push(...this.#movesFrom(visit));
  }

  *#nextScene(): Steps<{ visit: Visit; isNew: boolean } | undefined> {
    const walker = this.#walker;
    let waits = 0;
    for (const end = walker.frames + LONGEST_DEAFNESS_FRAMES; walker.frames < end;) {
      const hasRead = yield* walker.runUntilRead(DEAF_FRAMES_BETWEEN_STUDIES);
      if (hasEnded(walker.machine) || walker.work > MOST_WORK) return;
      const hasNewPlaces = this.#notePlaces() || this.#hasFoundPlaces;
      this.#hasFoundPlaces = false;
      const scene = yield* studyScene(walker, [...this.#known]);
      // The key that ended the program may have been typed under BASIC's prompt.
      const isAtPrompt = scene.text.some((row, at) =>
        isPrompt(row) && !/[!-~]{3}/.test(scene.text[at + 1] ?? "")
      );
      if (scene.takesTyping && isAtPrompt) return;
      if (scene.controls.length === 0 && !scene.takesTyping) {
        if (!hasRead) continue;
        // A program may be emptying the key buffer, or showing a message for a while.
        if (waits < MOST_SHORT_WAITS) {
          yield* walker.run(SETTLING_FRAMES << ++waits);
          continue;
        }
      }
      const keys = specificKeysOf(scene);
      const kind = scene.takesTyping
        ? "typing"
        : keys.sort().join() || (scene.controls.length > 0 ? "any" : "none");
      const before = this.#known.size + this.#texts.size;
      for (const control of scene.controls.filter(isSpecific)) this.#known.add(keyOf(control));
      // The pages of a story can share all their code.
      if (kind === "any" || keys.length === 1) {
        this.#texts.add(scene.text.join().replace(/\d/g, ""));
      }
      const isNew = this.#known.size + this.#texts.size > before || hasNewPlaces;
      return { visit: { ...scene, kind, route: [], isPlay: false }, isNew };
    }
  }

  /** Returns true if the program has been anywhere new since this was last called. */
  #notePlaces(): boolean {
    const before = this.#reached.size;
    for (const place of this.#walker.coverage.take()) this.#reached.add(place);
    return this.#reached.size > before;
  }

  #noteOutcome(from: Visit, control: Control, to: Visit | undefined): void {
    if (!isSpecific(control) || to?.kind === "none") return;
    // Two pages that both wait for Space read the same keys, so the screen must stay too.
    const stays = to !== undefined && carriesOn(from, to) &&
      (specificKeysOf(from).length > 1 || isSameScreen(from, to));
    const name = `${from.kind} ${keyOf(control)}`;
    this.#stays.set(name, stays || this.#stays.get(name) === true);
    if (stays) { for (const scene of this.scenes) scene.isPlay ||= scene.kind === from.kind; }
  }

  *#noteMovements(scene: Visit): Steps {
    const walker = this.#walker;
    const keys = scene.controls
      .filter((control) =>
        isSpecific(control) && control.share > 0 && control.share <= LARGEST_SPRITE_SHARE
      )
      .map(keyOf)
      .filter((key) => (this.movements.get(key)?.length ?? 0) < MOST_SIGHTINGS);
    if (keys.length === 0 || specificKeysOf(scene).length < 2) return;
    const ways = yield* walker.aside(scene.moment, movementsIn(walker, scene, keys));
    for (const key of keys) {
      this.movements.set(key, [...this.movements.get(key) ?? [], ways.get(key)]);
    }
  }

  #playKinds(): number {
    return new Set(this.scenes.filter(({ isPlay }) => isPlay).map(({ kind }) => kind)).size;
  }

  #failuresOf({ from, name }: Move): number {
    return this.#failures.get(`${from.kind} ${name}`) ?? 0;
  }

  /** Of equal moves the newest wins, so that the walk goes deep. */
  #takeBestMove(): Move | undefined {
    const worth = (move: Move): number => {
      const { from, name, promise } = move;
      const hasBeenMade = this.#stays.has(`${from.kind} ${name}`) && from.kind.includes(",");
      return promise + (from.isPlay ? 0.5 : 0) - this.#failuresOf(move) - (hasBeenMade ? 2 : 0);
    };
    let best: Move | undefined;
    for (const move of this.#moves) {
      if (worth(move) >= (best ? worth(best) : LEAST_PROMISE)) best = move;
    }
    if (best) this.#moves.splice(this.#moves.indexOf(best), 1);
    return best;
  }

  #movesFrom(from: Visit): Move[] {
    const walker = this.#walker;
    const { controls, holdFrames, route, text } = from;
    const pressing = (...keys: string[]): Move["make"] =>
      function* () {
        for (const key of keys) yield* walker.press(key, holdFrames);
        yield* walker.run(SETTLING_FRAMES);
      };
    if (from.takesTyping) {
      return [...new Set([...keysOffered(text).slice(-2).reverse(), "1", "N"])].map((
        key,
        rank,
      ) => ({
        from,
        name: key,
        promise: 1 - rank / 10,
        route: [...route, "typing"],
        make: pressing(key, "RETURN"),
      }));
    }
    const starters = startingKeysIn(text, walker.machine.spec);
    const moves = controls.map((control): Move => {
      const name = keyOf(control);
      const isIgnored = !isSpecific(control) && control.share === 0 && controls.length > 1;
      const promise = (isIgnored ? 0 : 2) + 0.4 * likelihoodOf(name) +
        0.3 * Math.sqrt(control.share) + (starters.includes(name) ? 0.5 : 0);
      return { from, control, name, promise, route: [...route, control], make: pressing(name) };
    });
    moves.push({
      from,
      name: "wait",
      promise: controls.length === 0 ? 2 : 0.5,
      route,
      make: (repeats) => walker.run(Math.min(FIRST_WAIT_FRAMES << repeats, LONGEST_WAIT_FRAMES)),
    });
    if (controls.some(isSpecific)) {
      moves.push({ from, name: "play", promise: 1.4, route, make: () => this.#playOn(from) });
    }
    return moves;
  }

  /** Plays at random, which is far cheaper than study, until the program does something new. */
  *#playOn(from: Visit): Steps {
    const walker = this.#walker;
    // A program that takes one character at a time may want a different one next.
    const all = from.seesChords ? specificKeysOf(from) : [...this.#known];
    const staying = all.filter((key) => !this.leaves(from, key));
    const keys = staying.length > 0 ? staying : all;
    for (const end = walker.frames + LONGEST_PLAY_FRAMES; walker.frames < end;) {
      yield* walker.playAtRandom(keys, from.holdFrames, 1);
      if ((this.#hasFoundPlaces = this.#notePlaces())) return;
    }
  }
}

function isSameScreen(a: Scene, b: Scene): boolean {
  const wordsIn = ({ text }: Scene): string => text.join().replace(/[^a-z]/gi, "");
  return wordsIn(a) === wordsIn(b) && Math.abs(a.reach - b.reach) < a.reach / 2;
}
