/** A game's list of saved rounds: which round each link goes on with, and which were set aside. */

import type { Progress } from "./save.ts";

/** This many of the rounds that the user has left are kept in each group. */
export const MOST_LEFT_ROUNDS = 10;
/** This many removed ids are remembered, which is far more than can pass between two flushes. */
const MOST_REMOVED_IDS = 50;

/** Rounds are counted apart, so that trying things time after time pushes out nothing else. */
export type Group = "own" | "helped" | "link" | "situation" | "edit";

/**
 * Why a link no longer goes on with a round. The user `left` it for another, or something that they
 * did not choose `displaced` it, such as an import. Only the user removes a displaced round.
 */
export type Aside = "left" | "displaced";

export interface RoundSummary {
  id: string;
  /** The round's `resumeLinkOf`. */
  link: string;
  group: Group;
  /** Names the autosaver that wrote it last. */
  writer: string;
  savedAt: number;
  score?: number;
  /** Only a match stays in the list once it is over. */
  isOver?: boolean;
}

export interface SavedRound extends RoundSummary {
  aside?: Aside;
  /** Play that is later than the round's full save, or all of it if there is no full save. */
  recent?: LaterProgress;
}

export interface LaterProgress extends Progress {
  /** `journal` leaves out the events before this frame, which the full save has. */
  fromFrame: number;
}

/** Who is writing a round, and what they began from. */
export interface Author {
  writer: string;
  /** The `savedAt` of the round as it was resumed. */
  resumedAt?: number;
}

/** What localStorage holds for a round that is being played. */
export interface RecentInputs extends RoundSummary, Author {
  recent: LaterProgress;
  replaces?: Replacement;
}

/** The round, if any, that a new one is taking the place of, and why that is to be set aside. */
export interface Replacement {
  id?: string;
  why: Aside;
}

export interface RoundList {
  /** The latest to be saved or set aside comes first. */
  saved: SavedRound[];
  /** The ids of rounds that have gone, which a stale write must not bring back. */
  removed: string[];
}

/** The round that a link goes on with. The user's own game has the empty link. */
export function currentRound({ saved }: RoundList, link: string): SavedRound | undefined {
  return saved.find((round) => round.link === link && !round.aside);
}

export function roundWithId({ saved }: RoundList, id: string | undefined): SavedRound | undefined {
  return saved.find((round) => round.id === id);
}

/** Whether an author may write under an id: nobody else has played that round on, or removed it. */
export function mayWrite(list: RoundList, id: string, { writer, resumedAt }: Author): boolean {
  const round = roundWithId(list, id);
  if (!round) return !list.removed.includes(id);
  return round.writer === writer || round.savedAt === resumedAt;
}

/** Adds or replaces a round. Unless it is set aside, any other round of its link now is. */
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

/** Removes the oldest rounds of a group that the user has left. Each edit counts as left. */
export function pruned(list: RoundList, group: Group): RoundList {
  const left = list.saved.filter((round) =>
    round.group === group && (round.aside ? round.aside === "left" : group === "edit")
  );
  return withoutRounds(list, left.slice(MOST_LEFT_ROUNDS).map(({ id }) => id));
}

/** Takes in recent inputs, unless the list has something newer: localStorage is flushed late. */
export function withRecentInputs(list: RoundList, inputs: RecentInputs): RoundList {
  const { resumedAt: _, replaces, ...round } = inputs;
  const before = roundWithId(list, round.id);
  if (!mayWrite(list, round.id, inputs) || round.savedAt <= (before?.savedAt ?? 0)) return list;
  const rival = currentRound(list, round.link);
  const isCurrent = !rival || rival.id === round.id || rival.id === replaces?.id;
  const aside = before ? before.aside : isCurrent ? undefined : "displaced";
  return withRound(list, { ...round, aside }, replaces?.why);
}
