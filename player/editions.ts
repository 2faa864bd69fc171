/**
 * Loads a game's editions. An edition is the program and its declarations as once published, and is
 * kept so that older links and saves still open.
 */

import type { Media } from "../emu/machine.ts";
import { fetchPacked } from "./page_data.ts";
import type { Game } from "./run/game.ts";
import type { Cartridge } from "./run/run.ts";

/**
 * The file of a published edition is this header as a line of JSON, then the media, all compressed
 * by site/build/pack.ts.
 */
export interface EditionHeader {
  game: Game;
  media: DistributiveOmit<Media, "bytes">;
  sourceUrl?: string;
}

type DistributiveOmit<Union, Key extends string> = Union extends unknown ? Omit<Union, Key> : never;

type Editions = Pick<Cartridge, "edition" | "editions">;

export const FIRST_EDITION = "first";

/** Names the edition whose program has this CRC-32. */
export function editionOfProgram(checksum: number): string {
  return `crc${checksum}`;
}

/**
 * Finds an edition's id from an id, `FIRST_EDITION` or an `editionOfProgram` name. Returns
 * undefined if the site lacks it.
 */
export function editionNamed({ editions }: Editions, name: string): string | undefined {
  return editions?.find(({ id, checksum }) =>
    [id, FIRST_EDITION, editionOfProgram(checksum)].includes(name)
  )?.id;
}

/** Finds an edition's id from its name. If the site lacks that edition, the name is the id. */
export function editionIdOf(newest: Editions, name: string | undefined): string | undefined {
  return name && (editionNamed(newest, name) ?? name);
}

const files = new Map<string, Promise<Uint8Array | undefined>>();

/** Caches each download. A failed one is forgotten, so that it is tried again next time. */
function fetchOnce(url: string): Promise<Uint8Array | undefined> {
  if (!files.has(url)) files.set(url, fetchPacked(url).catch(() => void files.delete(url)));
  return files.get(url)!;
}

/** Returns the URL of an edition's file. The newest edition is in the page, so it has no URL. */
function urlOf(newest: Editions, name: string | undefined): string | undefined {
  const edition = name && editionNamed(newest, name);
  return newest.editions?.find(({ id }) => id === edition && id !== newest.edition)?.url;
}

/** Starts downloading a link's earlier edition, so that it loads in parallel with the machine. */
export async function prefetchEdition(newest: Editions, name: string | undefined): Promise<void> {
  const url = urlOf(newest, name);
  if (url) await fetchOnce(url);
}

/**
 * Loads an edition, or the newest if no name is given. Returns undefined if the site lacks it or it
 * cannot be fetched.
 */
export async function loadEdition(
  newest: Cartridge,
  name: string | undefined,
): Promise<Cartridge | undefined> {
  const edition = editionIdOf(newest, name) ?? newest.edition;
  if (edition === newest.edition) return newest;
  const url = urlOf(newest, edition);
  const file = url && await fetchOnce(url);
  if (!file) return undefined;
  const headerEnd = file.indexOf("\n".charCodeAt(0));
  const header: EditionHeader = JSON.parse(new TextDecoder().decode(file.subarray(0, headerEnd)));
  const { game, media } = header;
  // The listing is in the same folder as the edition's file, so its URL is made from that file's.
  const sourceUrl = header.sourceUrl && url.replace(/[^/]+$/, header.sourceUrl);
  return {
    ...newest,
    edition,
    game,
    sourceUrl,
    media: { ...media, bytes: file.slice(headerEnd + 1) },
  };
}
