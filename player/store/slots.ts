/** The rows of the Saves dialog: numbered slots, earlier rounds and values that were set aside. */

import { readLink } from "../links/link.ts";
import { reasonOf } from "../notices.ts";
import type { Round } from "../run/round.ts";
import { nameOfKind } from "../run/round_words.ts";
import type { Cartridge } from "../run/run.ts";
import { DATABASE_KEYS, keyBeforeAside, roundOf } from "./keys.ts";
import { readSave } from "./read_save.ts";
import { bestName } from "./records.ts";
import { roundWithId, type SavedRound, withoutRounds, withRound } from "./round_list.ts";
import { type Save, saveOf } from "./save.ts";
import { keysSetAside, timeSetAside } from "./set_aside.ts";
import { type Store, timeStamp } from "./store.ts";
import { changeGame, readGame } from "./stored_game.ts";

const SLOT_NUMBERS = [1, 2, 3];

/** What each thing that can be set aside is called, by the first part of its key. */
const SET_ASIDE_NAMES: Record<string, string> = {
  settings: "Other settings",
  kept: "What the game remembered",
  draft: "An edited listing",
  disc: "A changed disc",
  tape: "A recorded tape",
  taught: "What Inlay was taught",
  library: "The file’s name and pad",
  results: "Records",
};

export interface SaveRow {
  key: string;
  label: string;
  /**
   * A `slot` can be saved to and loaded. A `save` can only be loaded. A `thing` is any other
   * set-aside value, and can be brought back.
   */
  type: "slot" | "save" | "thing";
  content?: Pick<Save, "savedAt" | "score" | "thumbnail">;
  /** The reason that the save will not open. */
  fault?: string;
}

export type Undo = () => Promise<unknown>;

/** Saves a round to a slot. If the slot was in use, resolves to a function that undoes this. */
export async function saveSlot(
  { database }: Store,
  key: string,
  round: Round,
  thumbnail?: string,
): Promise<Undo | undefined> {
  const put = (save: unknown): Promise<void> =>
    database.change(
      key,
      (old) => ({ [key]: save, ...old ? { [DATABASE_KEYS.previous(key)]: old } : {} }),
    );
  const save = saveOf(round, timeStamp(), thumbnail);
  const before = await database.read(key);
  await put(save);
  return before ? () => put(before) : undefined;
}

/** Deletes a row's content. Resolves to an undo function, which holds the only remaining copy. */
export async function removeRow(store: Store, game: string, key: string): Promise<Undo> {
  const stored = await store.database.read(key);
  let round: SavedRound | undefined;
  await changeGame(store, game, ({ rounds }) => {
    round = roundWithId(rounds, roundOf(key));
    return { rounds: withoutRounds(rounds, round ? [round.id] : []), writes: { [key]: undefined } };
  });
  return () =>
    changeGame(store, game, ({ rounds }) => ({
      rounds: round ? withRound(rounds, round) : rounds,
      writes: { [key]: stored },
    }));
}

/**
 * Lists the numbered slots, then all other rows, newest first. The round whose id is `playing` is
 * left out.
 */
export async function listSaves(
  store: Store,
  { id: game, game: declared }: Cartridge,
  playing?: string,
): Promise<SaveRow[]> {
  // High scores are stored in the records, so set-aside kept memory is listed only if the game
  // keeps some other value too.
  const keepsOtherValues = declared.keep.some((name) => name !== bestName(declared));
  const asideKeys = (await keysSetAside(store, game))
    .filter((key) => keepsOtherValues || keyBeforeAside(key) !== DATABASE_KEYS.kept(game));
  const slotKeys = SLOT_NUMBERS.map((number) => DATABASE_KEYS.slot(game, number));
  const slots = slotKeys.map((key, at) => saveRow(store, key, "slot", `Slot ${SLOT_NUMBERS[at]}`));
  const { saved } = (await readGame(store, game)).rounds;
  const others = await Promise.all([
    ...saved.filter(({ id }) => id !== playing).map((round) => roundRow(store, game, round)),
    ...slotKeys.map((key) => saveRow(store, DATABASE_KEYS.previous(key), "save", "Written over")),
    ...asideKeys.map((key) => setAsideRow(store, key)),
  ]);
  const timeOf = ({ content }: SaveRow): number => content?.savedAt ?? 0;
  const filled = others.filter(({ content, fault }) => content || fault);
  return [...await Promise.all(slots), ...filled.sort((a, b) => timeOf(b) - timeOf(a))];
}

async function roundRow(store: Store, game: string, round: SavedRound): Promise<SaveRow> {
  const { id, link, savedAt, score, aside, recent } = round;
  const kind = await readLink(link).catch(() => undefined);
  const label = !kind || (kind.type === "own" && aside) ? "Earlier game" : nameOfKind(kind);
  const { content, fault, ...row } = await saveRow(
    store,
    DATABASE_KEYS.save(game, id),
    "save",
    label,
  );
  if (fault && recent?.fromFrame !== 0) return { ...row, fault };
  return { ...row, content: { savedAt, score, thumbnail: content?.thumbnail } };
}

async function setAsideRow(store: Store, key: string): Promise<SaveRow> {
  const before = keyBeforeAside(key)!;
  if (/^(previous\/)?slot\d\//.test(before)) {
    return await saveRow(store, key, "save", "Written over");
  }
  const label = SET_ASIDE_NAMES[before.split("/")[0]] ?? "Something that would not open";
  return { key, label, type: "thing", content: { savedAt: timeSetAside(key) } };
}

async function saveRow(
  { database }: Store,
  key: string,
  type: SaveRow["type"],
  label: string,
): Promise<SaveRow> {
  const stored = await database.read(key);
  if (stored === undefined) return { key, type, label };
  try {
    const { savedAt, score, thumbnail } = await readSave(stored);
    const png = thumbnail?.startsWith("data:image/png;") ? thumbnail : undefined;
    return { key, type, label, content: { savedAt, score, thumbnail: png } };
  } catch (error) {
    return { key, type, label, fault: reasonOf(error) };
  }
}
