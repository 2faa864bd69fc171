/** Gives a run its discs and its saved tape, with the user's changes. */

import type { Machine, StartOptions } from "../../emu/machine.ts";
import { reasonOf } from "../notices.ts";
import { ownDiscs } from "../run/disc_changer.ts";
import { type Cartridge, DISC_MARK, type Run } from "../run/run.ts";
import { DATABASE_KEYS } from "../store/keys.ts";
import type { Store } from "../store/store.ts";
import type { StartingDisc } from "./carry_over.ts";
import { changedDisc, discChanges, discKeyOf } from "./disc_store.ts";
import { StoredDiscs, type StoredImage } from "./stored_discs.ts";

/** `inputs` come from a saved journal, and name any other discs that the run has used. */
export async function withChangedDiscs(
  store: Store,
  cartridge: Cartridge,
  inputs: readonly string[],
): Promise<Cartridge> {
  const { id } = cartridge;
  const [{ bytes, news: firstNews }, tape] = await Promise.all([
    firstDisc(store, cartridge),
    savedTape(store, cartridge),
  ]);
  const news = [firstNews, tape.news];
  const first = { key: discKeyOf(cartridge), bytes, isStandIn: firstNews !== undefined };
  const discs = new Map<string, StoredImage>([[id, first]]);
  for (const [index, original] of [...ownDiscs(cartridge).entries()].slice(1)) {
    const changed = await changedOwnDisc(store, cartridge, index);
    discs.set(original.id, {
      key: discKeyOf(cartridge, index),
      bytes: (changed ?? original).bytes,
    });
    news.push(changed?.news);
  }
  for (const input of inputs.filter((input) => input.startsWith(DISC_MARK))) {
    const other = input.slice(DISC_MARK.length);
    const disc = !discs.has(other) && await libraryDisc(store, other);
    if (disc) discs.set(other, disc);
  }
  return {
    ...cartridge,
    disc: bytes,
    savedTape: tape.bytes,
    discMessage: news.filter(Boolean).join(" ") || undefined,
    discsIn: (machine: Machine) => new StoredDiscs(store, machine, id, discs, tape),
  };
}

/** Returns undefined if nothing has been written to this disc of the game. */
async function changedOwnDisc(
  store: Store,
  cartridge: Cartridge,
  index: number,
): Promise<StartingDisc | undefined> {
  const changed = await changedDisc(store, discKeyOf(cartridge, index));
  const isPublished = cartridge.editions !== undefined && cartridge.media?.kind === "disc";
  if (changed || !isPublished) return changed;
  return await (await import("./carry_over.ts")).carryOver(store, cartridge, index);
}

async function firstDisc(store: Store, cartridge: Cartridge): Promise<Partial<StartingDisc>> {
  const { media } = cartridge;
  const original = ownDiscs(cartridge)[0]?.bytes ?? cartridge.disc;
  const changed = await changedOwnDisc(store, cartridge, 0);
  if (!changed) return { bytes: original };
  const fault = media?.kind === "disc" &&
    faultInStarting(cartridge, { media, disc: changed.bytes });
  if (!fault || faultInStarting(cartridge, { media, disc: original })) return changed;
  // A program can ruin its own disc, so the original is used instead. The game must still start, or
  // the user could not get to Saves to download the changed disc.
  return {
    bytes: original,
    news: `The changed disc is kept, but this is the original, since ${fault}.`,
  };
}

async function savedTape(
  store: Store,
  cartridge: Cartridge,
): Promise<StoredImage & { news?: string }> {
  const key = DATABASE_KEYS.tape(cartridge.id);
  const bytes = (await changedDisc(store, key))?.bytes;
  const disc = ownDiscs(cartridge)[0]?.bytes ?? cartridge.disc;
  const fault = bytes && faultInStarting(cartridge, { disc, savedTape: bytes });
  if (!fault) return { key, bytes };
  return {
    key,
    isStandIn: true,
    news: `The saved tape is kept, but this is a blank, since ${fault}.`,
  };
}

function faultInStarting({ start }: Cartridge, options: StartOptions): string | undefined {
  try {
    start(options);
  } catch (error) {
    return reasonOf(error);
  }
}

/** Returns undefined if the disc has been removed from the library. */
async function libraryDisc(store: Store, id: string): Promise<StoredImage | undefined> {
  const key = DATABASE_KEYS.disc(id);
  const bytes = (await changedDisc(store, key))?.bytes ??
    await store.database.read(DATABASE_KEYS.media(id)).catch(() => undefined);
  return bytes instanceof Uint8Array ? { key, bytes } : undefined;
}

/** Puts a disc from the library in the running machine's drive, without a restart. */
export async function changeDisc(
  store: Store,
  run: Run,
  id: string,
  original: Uint8Array,
): Promise<void> {
  const key = DATABASE_KEYS.disc(id);
  const bytes = (await changedDisc(store, key))?.bytes ?? original;
  run.discs!.add(id, bytes, key);
  run.changeDisc(id);
  discChanges.value++;
}
