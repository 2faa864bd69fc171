/** What the build tells a page's scripts, in the page's `#page-data` element. */

import type { MachineId } from "../emu/machine.ts";
import type { EditionHeader } from "./editions.ts";
import type { Cartridge } from "./run/run.ts";

export interface PageGame
  extends EditionHeader, Pick<Cartridge, "id" | "formerIds" | "edition" | "editions"> {
  /**
   * The compressed media. Small media is inlined as `base64`, and larger media is fetched from
   * `url`.
   */
  packed: { url: string; base64?: never } | { base64: string; url?: never };
}

export interface AppFiles {
  /** The module that exports the first machine's `start`. */
  core: string;
  /** The module that exports `startApp`. */
  script: string;
  /** The styles of the components that load on demand. */
  laterStyles: string;
  worklet: string;
  /** Files that are saved for offline use only once this page has been opened. */
  alsoSaved?: string[];
}

export interface PageData {
  /** The site's base path, with a leading and a trailing slash. */
  base: string;
  /** The app's files, on a page that has a player. */
  app?: AppFiles;
  playing?: PageGame;
  /** On a page with no game, the machine that a first visit shows at its BASIC prompt. */
  bare?: Pick<Cartridge, "id" | "game">;
  /** The genuine ROMs that the site carries, compressed. */
  roms?: Partial<Record<MachineId, string[]>>;
}

let data: PageData | undefined;

export function pageData(): PageData {
  if (data) return data;
  const given: PageData = JSON.parse(document.getElementById("page-data")!.textContent!);
  return data = { ...given, base: fromPage(given.base).pathname };
}

/** Resolves a URL against the page's address, since the URLs in a portable build are relative. */
export function fromPage(url: string): URL {
  return new URL(url, location.href);
}

/** Fetches a binary file that the build has compressed. */
export async function fetchPacked(url: string): Promise<Uint8Array> {
  const response = await fetch(url).catch(() => undefined);
  if (!response?.ok) throw new Error("part of this site could not be loaded");
  return await unpack(response.body!);
}

export async function unpack(packed: ReadableStream<BufferSource>): Promise<Uint8Array> {
  const unpacked = packed.pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(unpacked).arrayBuffer());
}
