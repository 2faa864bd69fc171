/** Moves what a player has written on a site game's disc to the game's newer disc. */

import { crc32 } from "../../emu/crc32.ts";
import { InputError } from "../../emu/errors.ts";
import { loadFormats } from "../../emu/load.ts";
import { loadEdition } from "../editions.ts";
import { ownDiscs } from "../run/disc_changer.ts";
import type { Cartridge } from "../run/run.ts";
import { DATABASE_KEYS } from "../store/keys.ts";
import { writesToSetAside } from "../store/set_aside.ts";
import type { Store } from "../store/store.ts";
import { changedDisc, discKeyOf, discKeysOf, storeDisc } from "./disc_store.ts";

export interface StartingDisc {
  bytes: Uint8Array;
  /** A message for the user about this disc. */
  news?: string;
}

/**
 * Copies the player's files from an older edition's disc onto the game's disc at `index`. Returns
 * undefined if there are no files to copy.
 */
export async function carryOver(
  store: Store,
  cartridge: Cartridge,
  index: number,
): Promise<StartingDisc | undefined> {
  const { id, editions = [], game, media } = cartridge;
  const key = discKeyOf(cartridge, index);
  const published = ownDiscs(cartridge)[index].bytes;
  /**
   * Returns the numbers that follow the game's id in a disc's key: the edition's checksum, and then
   * the disc's number, if any.
   */
  const partsOf = (key: string): number[] =>
    key.slice(DATABASE_KEYS.disc(id).length).split("/").slice(1).map(Number);
  const keys = (await discKeysOf(store, id)).filter((key) => (partsOf(key)[1] ?? 1) === index + 1);
  const discs = await Promise.all(
    keys.map(async (key) => ({ key, ...await changedDisc(store, key) })),
  );
  const checksum = crc32(media!.bytes);
  const isNewest = editions.some((each) => !each.url && each.checksum === checksum);
  const [latest] = discs.sort((a, b) => (b.savedAt ?? 0) - (a.savedAt ?? 0));
  if (!isNewest || !latest?.bytes) return;
  const edition = editions.find((each) => each.checksum === partsOf(latest.key)[0]);
  const before = edition && await loadEdition(cartridge, edition.id).catch(() => undefined);
  try {
    const { carryFiles } = await loadFormats(game.machine);
    const { bytes, names } = carryFiles!(
      before && ownDiscs(before)[index]?.bytes,
      latest.bytes,
      published,
    );
    if (names.length === 0) return;
    const news = `This game has a new disc. Your files are on it: ${names.join(", ")}.`;
    return await keep(store, key, bytes, news);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    await store.database.change(latest.key, (old) => writesToSetAside(latest.key, old));
    const news = `This game has a new disc, which cannot take your files: ${error.message}. ` +
      "The old one is kept under Saves.";
    return await keep(store, key, published, news);
  }
}

async function keep(
  store: Store,
  key: string,
  bytes: Uint8Array,
  news?: string,
): Promise<StartingDisc> {
  // The old disc is still stored, so nothing is lost if storage refuses the new one.
  await storeDisc(store, key, bytes).catch(() => {});
  return { bytes, news };
}
