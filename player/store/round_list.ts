/** A game's list of saved rounds: which round each link resumes, and which are set aside. */

import type { Progress } from "./save.ts";

/**
 * Each group keeps this many of the unfinished rounds that the user has left. Older ones are
 * deleted.
 */
export const MOST_LEFT_ROUNDS = 10;
/**
 * How many removed ids are remembered. The list only has to outlast a stale write to localStorage,
 * which reaches the disk late.
 */
const MOST_REMOVED_IDS = 50;

/**
 * Each group of rounds is pruned separately, so that many tries of one kind never push out another
 * kind.
 */
export type Group = "own" | "helped" | "link" | "situation" | "edit";

/**
 * Why a round is no longer the round that its link resumes. Either the user `left` it for another
 * round, or it was `displaced` without their choosing, as by an import. Displaced rounds are never
 * pruned.
 */
export type Aside = "left" | "displaced";

export interface RoundSummary {
  id: string;
  /** The fragment that resumes the round, from `resumeLinkOf`. */
  link: string;
  group: Group;
  /** The name of the autosaver that last wrote the round. */
  writer: string;
  savedAt: number;
  score?: number;
  /** True for a finished match. Other rounds leave the list when they end. */
  isOver?: boolean;
}

export interface SavedRound extends RoundSummary {
  aside?: Aside;
  /** The play since the round's full save, or the whole round if it has no full save. */
  recent?: LaterProgress;
}

export interface LaterProgress extends Progress {
  /** `journal` leaves out the events before this frame, which the full save has. */
  fromFrame: number;
}

/** Identifies the autosaver that is writing a round, and the save that it started from. */
export interface Author {
  writer: string;
  /** The `savedAt` that the round had when this autosaver resumed it. */
  resumedAt?: number;
}

/** What localStorage holds for a round that is being played. */
export interface RecentInputs extends RoundSummary, Author {
  recent: LaterProgress;
  replaces?: Replacement;
}

/** The id of the round that a new round replaces, if any, and the reason for setting it aside. */
export interface Replacement {
  id?: string;
  why: Aside;
}

export interface RoundList {
  /** The round that was most recently saved or set aside comes first. */
  saved: SavedRound[];
  /** The ids of removed rounds, so that a stale write cannot bring one back. */
  removed: string[];
}

/** The round that a link resumes. The user's own game has the empty link. */
export function currentRound({ saved }: RoundList, link: string): SavedRound | undefined {
  return saved.find((round) => round.link === link && !round.aside);
}

export function roundWithId({ saved }: RoundList, id: string | undefined): SavedRound | undefined {
  return saved.find((round) => round.id === id);
}

/**
 * Whether an author may save under an id. It may not if another author has since saved or removed
 * that round.
 */
export function mayWrite(list: RoundList, id: string, { writer, resumedAt }: Author): boolean {
  const round = roundWithId(list, id);
  if (!round) return !list.removed.includes(id);
  return round.writer === writer || round.savedAt === resumedAt;
}

/**
 * Adds or replaces a round. Unless the round is set aside, it becomes the round that its link
 * resumes, and the previous such round is set aside for the reason `why`.
 */
export function withRound(list: RoundList, round: SavedRound, why: Aside = "displaced"): RoundList {
  const rival = round.aside ? undefined : currentRound(list, round.link);
  const moved = rival && rival.id !== round.id ? [round, { ...rival, aside: why }] : [round];
  const others = list.saved.filter(({ id }) => !moved.some((each) => each.id === id));
  return { saved: [...moved, ...others], removed: list.removed.filter((id) => id !== round.id) };
}

export function withoutRounds({ saved, removed }: RoundList, ids: string[]): RoundList {
  if (ids.length === 0) return { saved, removed };
  return {
    saved: saved.filter(({ id }) => !ids.includes(id)),
    removed: [...new Set([...ids, ...removed])].slice(0, ids.length + MOST_REMOVED_IDS),
  };
}

/**
 * Removes the oldest of a group's "left" rounds, keeping `MOST_LEFT_ROUNDS`. Each edit of a listing
 * has a link of its own, so rounds in the "edit" group count as left even while they are current.
 */
export function pruned(list: RoundList, group: Group): RoundList {
  const left = list.saved.filter((round) =>
    round.group === group && (round.aside ? round.aside === "left" : group === "edit")
  );
  return withoutRounds(list, left.slice(MOST_LEFT_ROUNDS).map(({ id }) => id));
}

/**
 * Adds recent inputs to the list, unless the list already has newer progress for that round. That
 * can happen after a crash, since localStorage reaches the disk late.
 */
export function withRecentInputs(list: RoundList, inputs: RecentInputs): RoundList {
  const { resumedAt: _, replaces, ...round } = inputs;
  const before = roundWithId(list, round.id);
  if (!mayWrite(list, round.id, inputs) || round.savedAt <= (before?.savedAt ?? 0)) return list;
  const rival = currentRound(list, round.link);
  const isCurrent = !rival || rival.id === round.id || rival.id === replaces?.id;
  const aside = before ? before.aside : isCurrent ? undefined : "displaced";
  return withRound(list, { ...round, aside }, replaces?.why);
}
