/** A round in progress, as it is stored. docs/formats.md gives the format, and read_save.ts reads it. */

import type { Chip8Options } from "../../emu/chip8/options.ts";
import type { MachineState } from "../../emu/machine.ts";
import { formatLink } from "../links/link.ts";
import { fingerprintOf } from "../run/fingerprint.ts";
import type { Game } from "../run/game.ts";
import type { Round, RoundHistory } from "../run/round.ts";
import type { RoundKind } from "../run/round_kind.ts";
import { EVENT_LENGTH, type Journal, type Opening } from "../run/run.ts";
import type { Group } from "./round_list.ts";

export const SAVE_VERSION = 3;

/** Enough to reach a moment of a round by playing its journal from the start. */
export interface Progress extends RoundHistory {
  version: number;
  savedAt: number;
  /** The round's kind, as a link's fragment. */
  link: string;
  /** Absent for a user's own file. */
  edition?: string;
  engineRevision: number;
  genuine: boolean;
  /** The CHIP-8 options that the round began with. The file's options may have changed since. */
  options?: Chip8Options;
  opening: Opening;
  journal: Journal;
  frame: number;
  fingerprint: number;
  score?: number;
}

export interface Save extends Progress {
  /** The program and the declarations that it was played with. Discs are not copied. */
  program?: Uint8Array;
  game: Game;
  state: MachineState;
  /** A PNG data URL. */
  thumbnail?: string;
}

export function progressOf(round: Round, savedAt: number): Progress {
  const { run, program: { edition, engineRevision } } = round;
  const { media, roms } = run.cartridge;
  return {
    version: SAVE_VERSION,
    savedAt,
    link: formatLink(round.kind),
    ...round.history,
    edition,
    engineRevision: engineRevision!,
    genuine: roms !== undefined,
    options: media?.kind === "program" ? media.options : undefined,
    opening: run.opening,
    journal: run.past(),
    frame: run.frame,
    fingerprint: fingerprintOf(run),
    score: round.score,
  };
}

export function saveOf(round: Round, savedAt: number, thumbnail?: string): Save {
  const { game, media } = round.run.cartridge;
  return {
    ...progressOf(round, savedAt),
    program: media?.kind === "program" ? media.bytes : undefined,
    game,
    state: round.run.save(),
    thumbnail,
  };
}

export function groupOf(kind: RoundKind, { marks }: RoundHistory): Group {
  if (kind.program.edit) return "edit";
  switch (kind.type) {
    case "own":
      return marks.some((mark) => mark !== "settings") ? "helped" : "own";
    case "situation":
      return "situation";
    case "course":
    case "replay":
    case "match":
      return "link";
  }
}

/** The index in `events` of the first event at or after a frame. */
export function eventsBefore(events: number[], frame: number): number {
  let at = events.length;
  while (at > 0 && events[at - EVENT_LENGTH] >= frame) at -= EVENT_LENGTH;
  return at;
}
