// This folder plays a game with no DOM: it runs frames, records inputs in a journal, follows cues
// and scores, and rewinds. `Run`, in this file, drives one machine. `Round` wraps a run with the
// rules for scores, turns and game over.

import type { Machine, MachineState, Media, Outputs, StartMachine } from "../../emu/machine.ts";
import { readAddress, writeAddress } from "../../emu/values/place.ts";
import { allHold } from "./conditions.ts";
import { DiscChanger, ownDiscs } from "./disc_changer.ts";
import type { Cue, Game, Pad, Values } from "./game.ts";
import type { Inspector } from "./inspector.ts";
import type { Watch, WatchState } from "./watch.ts";

/** Everything needed to start one game. */
export interface Cartridge {
  /**
   * The id that the game is stored under: a site game's slug, or `file/…` for a user's own file.
   */
  id: string;
  /** The slugs that a site's game had before its folder was renamed. */
  formerIds?: string[];
  game: Game;
  media?: Media;
  roms?: readonly Uint8Array[];
  start: StartMachine;
  /** Set for a game whose `inspects` is true. `inspectorFor` loads it. */
  inspector?: Inspector;
  /**
   * True if the user has changed the listing. The values in the listing are then used instead of
   * the settings' defaults.
   */
  edited?: boolean;
  /** The id of this cartridge's entry in `editions`. A user's own file has no edition. */
  edition?: string;
  /**
   * The game's editions, oldest first. `checksum` is the CRC-32 of an edition's media. The newest
   * edition is in the page, so it needs no `url`.
   */
  editions?: { id: string; checksum: number; url?: string }[];
  /** The URL of the edition's listing. */
  sourceUrl?: string;
  /**
   * The disc that starts in the drive: a blank disc for a listing, or the game's disc with the
   * user's changes.
   */
  disc?: Uint8Array;
  /** What this game has saved to tape before. */
  savedTape?: Uint8Array;
  /** A message about the disc or tape, to show once the run has started. */
  discMessage?: string;
  /** Makes a disc changer that also stores what the machine writes to its discs and tape. */
  discsIn?(machine: Machine): DiscChanger;
}

/**
 * The seed, settings and kept values that a run starts from. With the journal, they decide every
 * later frame.
 */
export interface Opening {
  seed?: number;
  /** The settings that differ from their defaults. */
  settings: Values;
  kept: Values;
}

/**
 * Every input of a run. It is a flat array of numbers, so that an hour of play is cheap to hold and
 * to save.
 */
export interface Journal {
  /**
   * The names of keys, and of other inputs, which start with one of the `…_MARK` prefixes below.
   */
  inputs: string[];
  /** Triples of frame, index into `inputs`, and value (for a key, 1 down and 0 up). */
  events: number[];
}

export const EVENT_LENGTH = 3;
/** The prefix of an input that changes a setting. The setting's name follows. */
export const SETTING_MARK = "set ";
/** The prefix of an input that changes the disc. The disc's id follows. */
export const DISC_MARK = "disc ";
/** The prefix of an input that changes a kept value. The value's name follows. */
const KEEP_MARK = "keep ";
/** The prefix of a POKE. The address follows, in hexadecimal. */
const POKE_MARK = "poke ";
/**
 * The prefix of an input that holds a value fixed. A name from `memory` follows. The event's value
 * is the value to hold plus 1, or 0 to release it.
 */
const HOLD_MARK = "hold ";

/** Whether an input's events each carry a whole number, as opposed to a key's press and release. */
export function carriesValue(input: string): boolean {
  return [SETTING_MARK, KEEP_MARK, POKE_MARK, HOLD_MARK].some((mark) => input.startsWith(mark));
}

/** A machine's state, together with the state of the run's `Watch`. */
export type RunState = MachineState & { watch?: WatchState };

/** A machine and the journal of its inputs. Events beyond the present frame are played back. */
export class Run {
  readonly machine: Machine;
  /** The text of the first question in the game's `answers` that never appeared, if any. */
  readonly missingQuestion: string | undefined;
  readonly discs: DiscChanger | undefined;
  /** The number of frames run so far. */
  frame = 0;
  /** The first of the game's cues that holds now. */
  cue: Cue | undefined;
  settings: Values = {};
  readonly keysDown = new Set<string>();
  /** The values that a cheat holds fixed, by name. They are written again after every frame. */
  readonly held = new Map<string, number>();
  #cartridge: Cartridge;
  #watch: Watch | undefined;
  #isCheated = false;
  #nextEvent = 0;
  #discId: string | undefined;
  /**
   * Counts consecutive frames with a game-over cue. Counting starts only after a frame with no such
   * cue, since the zeroed memory at start-up may match the cue by accident.
   */
  #framesOver = -Infinity;
  #screenHasWords: ((words: string) => boolean) | undefined;

  constructor(
    cartridge: Cartridge,
    readonly opening: Opening,
    readonly journal: Journal = { inputs: [], events: [] },
  ) {
    const { game, roms, disc, savedTape, start, edited, inspector } = cartridge;
    const media = inspector?.preset(cartridge, opening) ?? cartridge.media;
    this.machine = start({ media, roms, disc, savedTape, seed: opening.seed });
    const { drive, tape } = this.machine;
    const own = ownDiscs(cartridge);
    this.discs = (drive || tape) && cartridge.discsIn?.(this.machine) ||
      (own.length > 1 ? new DiscChanger(drive, cartridge.id, own) : undefined);
    this.#cartridge = cartridge;
    this.settings = opening.settings;
    for (const [name, setting] of Object.entries(game.settings)) {
      const fallback = edited || "variable" in setting ? undefined : setting.default;
      this.#preset(name, opening.settings[name] ?? fallback);
    }
    for (const name of game.keep) this.#preset(name, opening.kept[name]);
    this.missingQuestion = inspector?.answer(this);
    this.#watch = inspector?.watch(this);
    this.resumeAt(0);
  }

  get cartridge(): Cartridge {
    return this.#cartridge;
  }

  get tape(): Machine["tape"] {
    return this.machine.tape;
  }

  /** The pad that the game wants now: the one that the cue names, or else the game's first pad. */
  get pad(): Pad | undefined {
    const { pads } = this.cartridge.game;
    return pads[this.cue?.pad ?? Object.keys(pads)[0]];
  }

  /**
   * True once a game-over cue has lasted two frames. One frame is not enough, since genuine BASIC
   * briefly holds 0 in a new variable.
   */
  get isOver(): boolean {
    return this.#framesOver > 1;
  }

  /**
   * The frame of the last input, and the frame of the next input to be played back. Either is
   * undefined if there is no such input.
   */
  get eventFrames(): { last?: number; next?: number } {
    const { events } = this.journal;
    return { last: events[this.#nextEvent - EVENT_LENGTH], next: events[this.#nextEvent] };
  }

  /** Whether the run so far includes a POKE or a held value. */
  get isCheated(): boolean {
    return this.#isCheated;
  }

  /** The last plausible reading of the score, or undefined if the game keeps no score. */
  get score(): number | undefined {
    const { score } = this.cartridge.game;
    return score && (this.#trusted(score.current) || 0);
  }

  /** The values that last between visits. Values that the program has not set yet are left out. */
  get kept(): Values {
    const values = this.cartridge.game.keep.map((name) => [name, this.#trusted(name)] as const);
    return Object.fromEntries(values.filter(([, value]) => !Number.isNaN(value)));
  }

  /** Reads a `memory` or `settings` value for display. An unreadable value gives 0. */
  read(name: string): number {
    return name === this.cartridge.game.score?.current ? this.score! : this.value(name) || 0;
  }

  /** Reads a value from the machine. An unreadable value gives NaN, which meets no condition. */
  value(name: string): number {
    const place = this.placeOf(name);
    // The manual may name a value that an older edition of the game lacks.
    if (!place) return NaN;
    if ("address" in place) return readAddress(this.machine, place);
    return this.cartridge.inspector!.read(this, place);
  }

  hasFallen(name: string, to: number): boolean {
    return this.#watch!.hasFallen(name, to);
  }

  placeOf(name: string): Game["memory"][string] | undefined {
    const { memory, settings } = this.cartridge.game;
    const places = Object.hasOwn(memory, name) ? memory : settings;
    return Object.hasOwn(places, name) ? places[name] : undefined;
  }

  /**
   * Writes a value without journalling it. Use it only for writes that a replay will repeat itself.
   */
  write(name: string, value: number): void {
    const place = this.placeOf(name);
    if (!place || "value" in place) return;
    if ("address" in place) writeAddress(this.machine, place, value);
    else this.cartridge.inspector!.write(this.machine, place, value);
  }

  runFrame(outputs: Outputs): void {
    this.#applyEventsBefore(this.frame + 1, true);
    (this.#watch ?? this.machine).runFrame(outputs);
    for (const [name, value] of this.held) this.write(name, value);
    this.frame++;
    this.#watch?.note();
    this.#findCue();
    this.#framesOver = this.cue?.over ? this.#framesOver + 1 : 0;
  }

  setKey(key: string, down: boolean): void {
    if (this.keysDown.has(key) !== down) this.#record(key, down ? 1 : 0);
  }

  changeSetting(name: string, value: number): void {
    this.#record(SETTING_MARK + name, value);
  }

  /** Gives the program a newer value of something in the game's `keep`, such as a high score. */
  changeKept(name: string, value: number): void {
    this.#record(KEEP_MARK + name, value);
  }

  poke(address: number, byte: number): void {
    this.#record(POKE_MARK + address.toString(16), byte);
  }

  /** Holds a `memory` value at a whole number from now on. `undefined` releases it. */
  hold(name: string, value: number | undefined): void {
    this.#record(HOLD_MARK + name, value === undefined ? 0 : Math.max(Math.round(value), 0) + 1);
  }

  /** The disc must have been added to `discs`. */
  changeDisc(id: string): void {
    this.#record(DISC_MARK + id, 1);
  }

  /** A copy of the journal without what is still to be played back. */
  past(): Journal {
    const { inputs, events } = this.journal;
    return { inputs: [...inputs], events: events.slice(0, this.#nextEvent) };
  }

  /** Applies the present frame's events, and drops the later ones from the journal. */
  forgetFuture(): void {
    this.#applyEventsBefore(this.frame + 1, true);
    this.journal.events.length = this.#nextEvent;
  }

  /**
   * Switches to new declarations for the same program. The values that they read now are trusted,
   * without the usual check for junk.
   */
  redeclare({ game, inspector, edition }: Pick<Cartridge, "game" | "inspector" | "edition">): void {
    this.#cartridge = { ...this.#cartridge, game, inspector, edition };
    const before = this.#watch;
    this.#watch = inspector?.watch(this);
    this.#watch?.follow(before);
    this.#findCue();
  }

  save(): RunState {
    return { ...this.machine.save(), ...this.#watch && { watch: this.#watch.save() } };
  }

  /** Throws a `StateError` if the state does not fit. */
  restore(state: RunState, frame: number): void {
    this.machine.restore(state);
    this.#watch?.restore(state.watch);
    this.resumeAt(frame);
  }

  /**
   * Call after restoring the machine to `frame`. The journal's events for `frame` itself are
   * applied again when that frame runs.
   */
  resumeAt(frame: number): void {
    this.frame = frame;
    this.#framesOver = Math.min(this.#framesOver, 0);
    this.#nextEvent = 0;
    this.settings = { ...this.opening.settings };
    this.keysDown.clear();
    this.held.clear();
    this.#isCheated = false;
    this.#discId = undefined;
    this.#applyEventsBefore(frame, false);
    this.discs?.use(this.#discId);
    this.#watch?.resume();
    this.#findCue();
    if (frame > 0 && !this.cue?.over) this.#framesOver = 0;
  }

  /**
   * Writes a starting value. A listing's variables are skipped, since `Inspector.preset` patches
   * their values into the program.
   */
  #preset(name: string, value: number | undefined): void {
    const place = this.placeOf(name)!;
    if (value !== undefined && ("address" in place || "replaces" in place)) this.write(name, value);
  }

  #trusted(name: string): number {
    return this.#watch?.trusted(name) ?? this.value(name);
  }

  #record(input: string, value: number): void {
    const { inputs, events } = this.journal;
    if (!inputs.includes(input)) inputs.push(input);
    this.forgetFuture();
    events.push(this.frame, inputs.indexOf(input), value);
    this.#applyEventsBefore(this.frame + 1, true);
  }

  #applyEventsBefore(beforeFrame: number, applyToMachine: boolean): void {
    const { inputs, events } = this.journal;
    while (this.#nextEvent < events.length && events[this.#nextEvent] < beforeFrame) {
      const input = inputs[events[this.#nextEvent + 1]];
      const value = events[this.#nextEvent + 2];
      this.#nextEvent += EVENT_LENGTH;
      const name = input.slice(input.indexOf(" ") + 1);
      if (input.startsWith(SETTING_MARK)) {
        this.settings[name] = value;
        if (applyToMachine) this.write(name, value);
      } else if (input.startsWith(KEEP_MARK)) {
        if (applyToMachine && this.cartridge.game.keep.includes(name)) this.write(name, value);
      } else if (input.startsWith(POKE_MARK)) {
        this.#isCheated = true;
        if (applyToMachine) this.machine.poke(parseInt(name, 16), value);
      } else if (input.startsWith(HOLD_MARK)) {
        this.#isCheated = true;
        if (value) this.held.set(name, value - 1);
        else this.held.delete(name);
        if (applyToMachine && value) this.write(name, value - 1);
      } else if (input.startsWith(DISC_MARK)) {
        // A replay stores a change of disc as a key press, so it has a release, which is ignored.
        if (value === 0) continue;
        this.#discId = name;
        if (applyToMachine) this.discs?.use(name);
      } else {
        if (value) this.keysDown.add(input);
        else this.keysDown.delete(input);
        if (applyToMachine) this.machine.setKey(input, value === 1);
      }
    }
  }

  #findCue(): void {
    this.#screenHasWords = this.cartridge.inspector?.screenOf(this.machine);
    // No cue applies once the program has stopped, though the values left in memory may still match
    // one.
    this.cue = this.machine.stop ? undefined : this.cartridge.game.cues.find(this.#holds);
  }

  readonly #holds = ({ when, text, picture }: Cue): boolean =>
    allHold(when, this) && (!picture || this.#watch!.shows(picture)) &&
    (!text || this.#screenHasWords!(text));
}

/**
 * A random seed, so that each round differs. It is stored in the opening, so a replay repeats it.
 */
export function freshSeed(): number {
  return crypto.getRandomValues(new Uint32Array(1))[0];
}
