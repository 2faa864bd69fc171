/** What the player knows about a game: game.json after the build has checked and completed it. */

import type { Hold } from "../../emu/headless.ts";
import type { Direction } from "../../emu/keys.ts";
import type { MachineId } from "../../emu/machine.ts";
import type { PictureCondition } from "../../emu/values/picture.ts";
import type { Place } from "../../emu/values/place.ts";
import type { Inspector } from "./inspector.ts";

/** A value that is worked out from others, such as `q / 5 - 1`. */
export interface Formula {
  value: string;
}

/** A place that Inlay may write to. */
export type Writable = Place & {
  /**
   * The starting value that the program itself stores here, such as 3 lives. Whenever the program
   * stores that value, Inlay overwrites it with the user's value.
   */
  replaces?: number;
};

export type Setting = Writable & {
  default: number;
  min: number;
  max: number;
  /**
   * True if changing this setting does not make scoring easier, so a change does not mark the round
   * as helped.
   */
  fair?: boolean;
};

export type { Direction };

/** The keys that one player uses. */
export interface PlayerKeys {
  /** Either one pair of opposite directions, or all four. */
  directions?: Partial<Record<Direction, string>>;
  /** A `minor` button is drawn small and grey, under the others. */
  buttons: { key: string; label: string; minor?: boolean }[];
  /** Keys that do nothing at this point of the game, and are drawn dim. */
  idle?: string[];
}

export interface Pad extends PlayerKeys {
  /** True if the corners of the direction pad press two directions at once. */
  diagonals?: boolean;
  /** The keys that the second gamepad presses. */
  playerTwo?: PlayerKeys;
  /** Keys that are seldom needed, so the pad shows them only on request. */
  more?: PlayerKeys["buttons"];
  /** True if the pad gains any key that the program is seen to read. */
  grows?: boolean;
}

/** The most buttons that fit beside the directions on a small phone. */
export const MOST_BUTTONS = 6;

export type Condition = number | number[] | { min?: number; max?: number } | { fallsTo: number };

/** Conditions on named values, which must all hold. */
export type When = Record<string, Condition>;

/**
 * A state that the game can be in, and how the page responds to it. A cue applies while `when`,
 * `text` and `picture` all match.
 */
export interface Cue {
  when: When;
  /** Words that must be on the screen. */
  text?: string;
  /** A part of the picture that must match a recorded digest. */
  picture?: PictureCondition;
  hint?: string;
  section?: string;
  /**
   * The name of the value that holds which page of the section the game is showing, counted from 1.
   */
  page?: string;
  pad?: string;
  pace?: "fast" | "real";
  /**
   * True if the game is waiting for the player here, so it need not pause while the manual is read.
   */
  waits?: boolean;
  /** Ends the round. The text is its outcome, such as "Caught". */
  over?: string;
  won?: boolean;
  /**
   * Set if the last screen asks whether to play again. It is true if any key means yes, or else it
   * names the keys for yes and no. `start` lists the keys that start a game from the title screen,
   * for a title screen whose other keys do something else.
   */
  again?: true | { yes: string; no?: string; start?: string[] };
  /** The side whose turn it is, in a turn-based game. */
  side?: string;
}

/** Numbers by name: settings, or kept memory. */
export type Values = Record<string, number>;

/** A position in the picture's pixels: fixed, or `floor(of / divide) % modulo * times + plus`. */
export type Coordinate =
  | number
  | { of: string; divide?: number; modulo?: number; times?: number; plus?: number };

/** A label or marker that is laid over the picture. */
export interface OverlayItem {
  x: Coordinate;
  y: Coordinate;
  width?: number;
  height?: number;
  shape?: "box" | "ring" | "dot" | "tint";
  text?: string;
  textAt?: "centre" | "above" | "below" | "left" | "right";
  colour?: string;
  when?: When;
  /** The item disappears this many seconds after `when` becomes true. */
  seconds?: number;
}

/** The choice of match that is offered before each round. Each option is a set of settings. */
export interface Matches {
  heading: string;
  /** A line of rules under the heading. */
  text?: string;
  /** The Play button starts the `suggested` option if the user has changed no settings. */
  rows: { label?: string; options: { label: string; settings: Values; suggested?: boolean }[] }[];
}

/** The closer view that an upright phone shows in full window. */
export interface CloseUp {
  /** The least width of the picture, in its own pixels, that stays in view. */
  width: number;
  /** The horizontal positions to keep in view, the most important first. */
  follow: Coordinate[];
  when?: When;
}

/**
 * A recipe for reaching a moment of a game: start with these settings, hold these keys and run for
 * `frames`.
 */
export interface Scene {
  settings: Values;
  seed?: number;
  holds: Hold[];
  frames: number;
}

export interface Game {
  title: string;
  machine: MachineId;
  /** Set if the game runs only on the genuine ROMs that the site carries. */
  firmware?: "genuine";
  /** Set for a listing that reads or writes files, and so needs a disc of its own. */
  hasDisc?: true;
  /** Set if the game's declarations need an `Inspector`, since they read more than plain memory. */
  inspects?: true;
  /** Start-up questions. Before the first frame, Inlay waits for each and taps its `chords`. */
  answers?: { text?: string; picture?: PictureCondition; chords: (readonly string[])[] }[];
  input: { holdFrames: number; gapFrames: number };
  pads: Record<string, Pad>;
  memory: Record<string, Writable | Formula>;
  settings: Record<string, Setting>;
  cues: Cue[];
  overlay?: OverlayItem[];
  matches?: Matches;
  closeUp?: CloseUp;
  keep: string[];
  score?: {
    current: string;
    best?: string;
    seed?: string;
    seedSetting?: string;
    /** The range of seeds for the daily course, if only some seeds are suitable. */
    daily?: { min: number; max: number };
    unit?: string;
  };
  situations: Record<string, Scene>;
}

/** Loads the code that reads variables and the screen, for the games that need it. */
export async function inspectorFor({ inspects, machine }: Game): Promise<Inspector | undefined> {
  return inspects && (await import("./inspector.ts")).loadInspector(machine);
}
