/**
 * Reads a game as the first two releases stored it. They had no list of rounds, and kept scores,
 * settings and each round's last inputs (its "tail") in localStorage.
 */

import * as v from "valibot";
import { readLink, resumeLinkOf } from "../links/link.ts";
import type { Values } from "../run/game.ts";
import { DATABASE_KEYS, gameOf, roundOf } from "./keys.ts";
import { continues, latestProgress, readLaterProgress, readSave } from "./read_save.ts";
import { type RoundRecord, withRecords } from "./records.ts";
import {
  currentRound,
  roundWithId,
  type SavedRound,
  withoutRounds,
  withRound,
} from "./round_list.ts";
import { groupOf, type Progress } from "./save.ts";
import { highestOf, type ReadOnlyStore, valuesIn } from "./store.ts";
import type { StoredGame } from "./stored_game.ts";

const recordsSchema = v.object({
  version: v.literal(1),
  rounds: v.array(v.object({
    /** The key of the round's save. */
    round: v.string(),
    at: v.number(),
    score: v.optional(v.number()),
    outcome: v.optional(v.string()),
    won: v.optional(v.boolean()),
    assisted: v.boolean(),
    eased: v.boolean(),
    course: v.optional(v.string()),
    replay: v.optional(v.string()),
  })),
});

const tailSchema = v.object({
  follows: v.array(v.string()),
  left: v.optional(v.boolean()),
});

interface EarlierRound {
  round: SavedRound;
  matchSoFar?: Progress;
}

export interface EarlierGame {
  /** Adds the old data to a game that is in the current layout. */
  addTo(game: StoredGame): StoredGame;
  /** The stored list of records, if it failed validation. */
  unreadRecords: unknown;
}

export async function readEarlierGame(source: ReadOnlyStore, id: string): Promise<EarlierGame> {
  const { local, database } = source;
  const stored = await database.read(`records/${id}`).catch(() => undefined);
  const records = v.is(recordsSchema, stored) ? stored.rounds.map(upgradedRecord) : [];
  const tails = local.keys().flatMap((key) => /^tail\/(.+)/.exec(key)?.[1] ?? []);
  const keys = [...await database.keys().catch(() => []), ...tails].filter((key) =>
    gameOf(key) === id
  );
  const found: EarlierRound[] = [];
  for (const round of new Set(keys.flatMap((key) => roundOf(key) ?? []))) {
    const isFinished = records.some((record) => record.id.startsWith(`${round}@`));
    const save = await database.read(DATABASE_KEYS.save(id, round)).catch(() => undefined);
    // A finished round's tail with no save is a leftover, whose deletion never reached the disk.
    if (save === undefined && isFinished) continue;
    found.push(await earlierRoundFrom(round, save, local.read(`tail/${round}/${id}`)));
  }
  // Each link of a match had its own save. The latest save includes all the earlier turns.
  const earlierTurns = found.filter((turn) =>
    turn.matchSoFar &&
    found.some(({ round, matchSoFar }) =>
      round.link === turn.round.link && round.savedAt > turn.round.savedAt &&
      matchSoFar && continues(matchSoFar, turn.matchSoFar!)
    )
  );
  const rounds = found.map(({ round }) => round);
  const [kept, days] = ["kept", "days"].map((part) => valuesIn(local.read(`${part}/${id}`)));
  const settings = local.read(`settings/${id}`) ?? await firstReleaseSettings(source, id);

  const addTo = (game: StoredGame): StoredGame => {
    let list = game.rounds;
    for (const round of rounds.toSorted((a, b) => a.savedAt - b.savedAt)) {
      const known = roundWithId(list, round.id);
      if (known ? known.savedAt >= round.savedAt : list.removed.includes(round.id)) continue;
      const hasNewerRound = (currentRound(list, round.link)?.savedAt ?? 0) > round.savedAt;
      list = withRound(list, {
        ...round,
        aside: round.aside ?? (hasNewerRound ? "displaced" : undefined),
      });
    }
    return {
      rounds: withoutRounds(list, earlierTurns.map(({ round }) => round.id)),
      results: {
        ...withRecords(game.results, records),
        days: highestOf(game.results.days, days),
        earlierBests: highestOf(game.results.earlierBests, kept),
      },
      settings: game.settings ?? (settings ? { values: valuesIn(settings) } : undefined),
      kept: game.kept ?? (Object.keys(kept).length > 0 ? { values: kept } : undefined),
    };
  };
  return { addTo, unreadRecords: v.is(recordsSchema, stored) ? undefined : stored };
}

function upgradedRecord(old: v.InferOutput<typeof recordsSchema>["rounds"][number]): RoundRecord {
  const { round, assisted, eased, ...record } = old;
  const id = roundOf(round) ?? round;
  return {
    ...record,
    id: record.outcome === undefined ? id : `${id}@${record.at}`,
    best: record.score,
    marks: [...assisted ? ["helped" as const] : [], ...eased ? ["settings" as const] : []],
  };
}

/**
 * Makes the list entry for an old save. A damaged save is listed as the user's own game, so that
 * the page tries to resume it and reports the damage.
 */
async function earlierRoundFrom(
  id: string,
  storedSave: unknown,
  storedTail: unknown,
): Promise<EarlierRound> {
  const save = await readSave(storedSave).catch(() => undefined);
  const tail = await readLaterProgress(storedTail).catch(() => undefined);
  const { follows = [], left } = v.is(tailSchema, storedTail) ? storedTail : {};
  const followsSave = follows.includes(String((storedSave as { id?: string } | undefined)?.id));
  // The first release's tails have no timestamp, and were always written after their saves.
  const isTailLater = tail && (followsSave ? tail.frame >= save?.frame! : tail.fromFrame === 0 &&
    (tail.savedAt === 0 || tail.savedAt >= (save?.savedAt ?? 0)));
  const latest = (isTailLater ? tail : save) ?? tail;
  const kind = await readLink(latest?.link ?? "");
  const round: SavedRound = {
    id,
    link: resumeLinkOf(kind),
    group: groupOf(kind, latest ?? { marks: [] }),
    writer: "",
    savedAt: Math.max(tail?.savedAt ?? 0, save?.savedAt ?? 0, 1),
    score: latest?.score,
    aside: /^(aside|previous)\//.test(id) ? "displaced" : left ? "left" : undefined,
    recent: isTailLater ? { ...tail, edition: save?.edition ?? tail.edition } : undefined,
  };
  if (kind.type !== "match") return { round };
  return { round, matchSoFar: isTailLater ? latestProgress(save, tail) : save };
}

/** The first release kept the settings of the user's own game only in its save and its address. */
async function firstReleaseSettings(
  { local, database }: ReadOnlyStore,
  id: string,
): Promise<Values | undefined> {
  const own = local.read(`tail/resume/${id}`) ??
    await database.read(`resume/${id}`).catch(() => {});
  if (!v.is(v.object({ version: v.literal(1), link: v.string() }), own)) return undefined;
  const kind = await readLink(own.link).catch(() => undefined);
  return kind?.type === "course" ? kind.settings : undefined;
}
