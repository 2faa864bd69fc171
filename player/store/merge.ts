/**
 * Merges a game from another store into this store. A value that is replaced is set aside, not
 * lost.
 */

import { encode } from "@msgpack/msgpack";
import { areEqual } from "../../emu/bytes.ts";
import { mergedDrafts } from "./drafts.ts";
import { readEarlierGame } from "./earlier_layout.ts";
import { DATABASE_KEYS, EARLIER_KEY, gameOf, keyBeforeAside, newRoundId, roundOf } from "./keys.ts";
import { continues, latestProgress, readSave } from "./read_save.ts";
import { type Results, type RoundRecord, withRecords } from "./records.ts";
import {
  currentRound,
  type RoundList,
  roundWithId,
  type SavedRound,
  withoutRounds,
  withRound,
} from "./round_list.ts";
import type { Progress } from "./save.ts";
import { keysSetAside, writesToSetAside } from "./set_aside.ts";
import { type Changes, highestOf, type ReadOnlyStore, type Store } from "./store.ts";
import { changeGame, keysOfParts, readGame, STORED_GAME_VERSION } from "./stored_game.ts";

interface LoadedRound {
  round: SavedRound;
  /** The raw value of the save, to be copied unchanged. */
  stored: unknown;
  /** Absent if the save will not open. */
  progress?: Progress;
}

/** Merges the game that `source` holds under the id `from` into the game `id` of `store`. */
export async function mergeGame(
  store: Store,
  id: string,
  source: ReadOnlyStore,
  from = id,
): Promise<void> {
  const theirs = (await readEarlierGame(source, from)).addTo(await readGame(source, from));
  const [incoming, present] = await Promise.all([
    loadRounds(source, from, theirs.rounds),
    loadRounds(store, id, (await readGame(store, id)).rounds),
  ]);
  await changeGame(store, id, ({ rounds, results }) => {
    const writes: Changes = {};
    /**
     * `newIds` maps each incoming round's id to its id in this store. `replaced` has the ids of
     * this store's rounds that incoming rounds replace.
     */
    const [newIds, replaced] = [new Map<string, string>(), new Set<string>()];
    // Only unchanged rounds may be replaced. Another tab may have saved a round since it was read.
    const unchanged = present.filter(({ round }) =>
      roundWithId(rounds, round.id)?.savedAt === round.savedAt
    );
    for (const loaded of incoming.toReversed()) {
      const { round, stored } = loaded;
      const localCopy = present.find((ours) => includesAllPlayOf(ours, loaded));
      const isTaken = roundWithId(rounds, round.id) || rounds.removed.includes(round.id);
      const newId = localCopy?.round.id ?? (isTaken ? newRoundId() : round.id);
      newIds.set(round.id, newId);
      // If the other device has not left this round, the local copy is marked "displaced" instead
      // of "left", so that it is never pruned.
      const listedCopy = localCopy && round.aside !== "left" && roundWithId(rounds, newId);
      if (listedCopy && listedCopy.aside) {
        rounds = withRound(rounds, { ...listedCopy, aside: "displaced" });
      }
      if (localCopy) continue;
      const supersededIds = unchanged.filter((ours) => includesAllPlayOf(loaded, ours)).map((
        ours,
      ) => ours.round.id);
      const aside = becomesCurrent(loaded, rounds, present, supersededIds)
        ? undefined
        : "displaced";
      for (const each of supersededIds) replaced.add(each);
      rounds = withRound(withoutRounds(rounds, supersededIds), { ...round, id: newId, aside });
      writes[DATABASE_KEYS.save(id, newId)] = stored;
    }
    return { rounds, results: mergedResults(results, theirs.results, newIds, replaced), writes };
  });

  const items = new Map<string, unknown>();
  for (const part of ["settings", "kept"] as const) {
    if (theirs[part]) {
      items.set(DATABASE_KEYS[part](id), { ...theirs[part], version: STORED_GAME_VERSION });
    }
  }
  for (const key of await source.database.keys()) {
    const isMerged = roundOf(key) || EARLIER_KEY.database.test(key) ||
      keysOfParts(from).includes(key);
    if (gameOf(key) !== from || isMerged) continue;
    const at = key.lastIndexOf(`/${from}`) + 1;
    items.set(key.slice(0, at) + id + key.slice(at + from.length), await source.database.read(key));
  }
  for (const [key, value] of items) await mergeItem(store, id, key, value);
}

async function loadRounds(
  source: ReadOnlyStore,
  id: string,
  { saved }: RoundList,
): Promise<LoadedRound[]> {
  return await Promise.all(saved.map(async (round) => {
    const stored = await source.database.read(DATABASE_KEYS.save(id, round.id));
    const save = await readSave(stored).catch(() => undefined);
    return { round, stored, progress: round.recent ? latestProgress(save, round.recent) : save };
  }));
}

/** Whether `later` is the same round as `earlier`, played at least as far. */
function includesAllPlayOf(later: LoadedRound, earlier: LoadedRound): boolean {
  if (later.round.link !== earlier.round.link) return false;
  if (!later.progress || !earlier.progress) return later.round.savedAt === earlier.round.savedAt;
  const { marks, frame } = later.progress;
  return continues(later.progress, earlier.progress) && frame >= earlier.progress.frame &&
    marks.includes("slot") === earlier.progress.marks.includes("slot");
}

/**
 * Whether an incoming round becomes the round that its link resumes. It does if it continues the
 * current round. Otherwise the round with more inputs wins, except that a round that was finished
 * or removed on this device never wins.
 */
function becomesCurrent(
  loaded: LoadedRound,
  list: RoundList,
  present: LoadedRound[],
  supersededIds: string[],
): boolean {
  const { round } = loaded;
  const rival = currentRound(list, round.link);
  if (rival && supersededIds.includes(rival.id)) return true;
  if (round.aside || list.removed.includes(round.id)) return false;
  const inputsIn = (each?: LoadedRound): number => each?.progress?.journal.events.length ?? 0;
  return !rival || inputsIn(loaded) > inputsIn(present.find((ours) => ours.round.id === rival.id));
}

function mergedResults(
  ours: Results,
  theirs: Results,
  newIds: Map<string, string>,
  replaced: Set<string>,
): Results {
  const isSame = (a: RoundRecord, b: RoundRecord): boolean => a.at === b.at && a.score === b.score;
  const kept = ours.records.filter(({ id }) => !replaced.has(id));
  const added = theirs.records.flatMap((record) => {
    const id = newIds.get(record.id) ?? record.id;
    const twin = kept.find((each) => each.id === id || isSame(each, record));
    if (!twin) return [{ ...record, id }];
    return (record.best ?? 0) > (twin.best ?? 0) ? [{ ...record, id: `${id}@${record.at}` }] : [];
  });
  // A replaced round keeps its record if the record has a better score than any incoming record.
  const bestAdded = Math.max(0, ...added.map(({ best = 0 }) => best));
  const records = ours.records.filter(({ id, best = 0 }) => !replaced.has(id) || best > bestAdded);
  return {
    ...withRecords({ ...ours, records }, added),
    days: highestOf(ours.days, theirs.days),
    earlierBests: highestOf(ours.earlierBests, theirs.earlierBests),
  };
}

/**
 * Merges one key. For settings, this device's value wins. Drafts are combined. For anything else,
 * the newer value wins. The losing value is set aside.
 */
async function mergeItem(store: Store, id: string, key: string, incoming: unknown): Promise<void> {
  const originalKey = keyBeforeAside(key) ?? key;
  const asideKeys = (await keysSetAside(store, id)).filter((each) =>
    keyBeforeAside(each) === originalKey
  );
  await store.database.change([originalKey, ...asideKeys], (here, ...aside) => {
    if ([here, ...aside].some((each) => isSameContent(each, incoming))) return {};
    if (key !== originalKey) return writesToSetAside(originalKey, incoming);
    const drafts = key === DATABASE_KEYS.draft(id) && mergedDrafts(here, incoming);
    if (drafts) return { [key]: drafts };
    const keepsLocalValue = here !== undefined &&
      (key === DATABASE_KEYS.settings(id) || savedAtOf(here) >= savedAtOf(incoming));
    return keepsLocalValue
      ? writesToSetAside(key, incoming)
      : { ...writesToSetAside(key, here), [key]: incoming };
  });
}

function isSameContent(first: unknown, second: unknown): boolean {
  const bytesOf = (value: unknown): Uint8Array =>
    value instanceof Uint8Array
      ? value
      : encode({ ...value as object, savedAt: 0 }, { ignoreUndefined: true, sortKeys: true });
  return first !== undefined && areEqual(bytesOf(first), bytesOf(second));
}

/** Every value that can be overwritten has a `savedAt`. Any other value counts as oldest. */
function savedAtOf(value: unknown): number {
  return Number((value as { savedAt?: number } | undefined)?.savedAt) || 0;
}
