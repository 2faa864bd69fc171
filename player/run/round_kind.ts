/** The five kinds of round, and pure functions for everything that differs between them. */

import type { Game, Values } from "./game.ts";
import { changedSettings, usableSettings } from "./settings.ts";

/** The program that a round plays. An empty object means the newest edition, or the open file. */
export interface Program {
  /** The name of an edition, as `editionNamed` takes it. */
  edition?: string;
  engineRevision?: number;
  edit?: Edit;
}

/**
 * A listing from a link, packed. With the form `code` it is the whole listing, and with `edit` it
 * is only the changes to the edition's listing.
 */
export interface Edit {
  form: "code" | "edit";
  packed: string;
}

/** The user's own game, with the settings that this device remembers. */
export interface OwnGame {
  type: "own";
  program: Program;
}

/**
 * A game whose settings come from a link. A challenge adds a score to beat, and a daily course adds
 * a date.
 */
export interface Course {
  type: "course";
  program: Program;
  /** The settings that differ from the edition's defaults. */
  settings: Values;
  /** The machine's seed, for a game that has no seed setting. */
  seed?: number;
  /** The date whose course is played, as 2027-01-31. */
  day?: string;
  scoreToBeat?: number;
}

/** One of the game's "Try it" situations. */
export interface Situation {
  type: "situation";
  program: Program;
  name: string;
  settings: Values;
  seed?: number;
}

/** Someone's round, which is watched until the viewer takes it over. */
export interface ReplayedRound {
  type: "replay";
  program: Program;
  packedReplay: string;
  takenOverAtFrame?: number;
}

/**
 * A turn-based match that two people play by sending each other links. All its links have the same
 * id.
 */
export interface Match {
  type: "match";
  program: Program;
  id: string;
  settings: Values;
  /** The match so far, if a link has brought it. */
  packedReplay?: string;
}

export type RoundKind = OwnGame | Course | Situation | ReplayedRound | Match;

export const OWN_GAME: OwnGame = { type: "own", program: {} };

/** What Restart needs to know of the round that it replaces. */
export interface RestartContext {
  kind: RoundKind;
  /** The program that really ran, with its edition and engine revision. */
  played: Program;
  game: Game;
  openingSettings: Values;
  isOver: boolean;
}

/**
 * Returns the kind of round that Restart or Play again starts. `newest` is the game's newest
 * edition.
 */
export function kindAfterRestart(
  { kind, played, game, openingSettings, isOver }: RestartContext,
  chosen: Values,
  newest: Game,
  newMatchId: string,
): RoundKind {
  const settings = changedSettings(game, chosen);
  const before = changedSettings(game, openingSettings);
  const isUnchanged = Object.keys({ ...settings, ...before })
    .every((name) => settings[name] === before[name]);
  // An edited listing stays on the edition that it changes. Other restarts use the newest edition.
  const next = played.edit ? { program: played, settings } : {
    program: { engineRevision: played.engineRevision },
    settings: usableSettings(newest, settings),
  };
  const plainCourse: Course = { type: "course", ...next };
  switch (kind.type) {
    case "own":
      return kind;
    case "course": {
      // A challenge or a daily course is fixed, so changing its settings makes it a plain course.
      if (!isUnchanged) return plainCourse;
      const mustKeepEdition = played.edit || kind.day || kind.scoreToBeat !== undefined;
      return mustKeepEdition || !isOver ? kind : { ...plainCourse, seed: kind.seed };
    }
    case "situation":
      if (!isUnchanged || !Object.hasOwn(newest.situations, kind.name)) return plainCourse;
      return isOver ? { ...kind, ...next } : kind;
    case "replay":
      return isUnchanged && !isOver ? kind : plainCourse;
    case "match":
      return { type: "match", id: newMatchId, ...next };
  }
}

/**
 * The kind that a round becomes when the player takes over a replay, or loads a slot, at `frame`.
 */
export function kindTakenOver(kind: RoundKind, frame: number): RoundKind {
  switch (kind.type) {
    case "replay":
      return { ...kind, takenOverAtFrame: kind.takenOverAtFrame ?? frame };
    case "match":
      return { ...kind, packedReplay: undefined };
    case "own":
    case "course":
    case "situation":
      return kind;
  }
}

/**
 * Whether the round begins with recorded inputs, which may score points that the player has not
 * earned.
 */
export function beginsWithOthersPlay(kind: RoundKind): boolean {
  switch (kind.type) {
    case "situation":
    case "replay":
      return true;
    case "own":
    case "course":
    case "match":
      return false;
  }
}

/**
 * Makes the kind of round for a "Try it" link. The round keeps the settings of the user's chosen
 * match, unless the situation sets the opponent itself.
 */
export function situationToTry(game: Game, name: string, chosen: Values): Situation {
  const sceneSettings = game.situations[name]?.settings ?? {};
  const matches = game.matches?.rows.flatMap(({ options }) => options) ?? [];
  const isIn = (setting: string) => (match: { settings: Values }): boolean =>
    setting in match.settings;
  const setsOpponent = Object.keys(sceneSettings).some((setting) => matches.every(isIn(setting)));
  const kept = Object.entries(setsOpponent ? {} : chosen)
    .filter(([setting]) => !(setting in sceneSettings) && matches.some(isIn(setting)));
  return { type: "situation", program: {}, name, settings: Object.fromEntries(kept) };
}
