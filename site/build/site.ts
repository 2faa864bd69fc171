/** What routes are given, and what they give back. */

import type { VNode } from "preact";
import type { MachineId } from "../../emu/machine.ts";
import type { PageData } from "../../player/page_data.ts";
import type { Picture } from "./pictures.ts";
import type { PublishedGame } from "./publish_game.ts";
import type { SiteFile } from "../../player/declarations/schema.ts";

/** Above this many games, the home page gains a finder and games go offline by choice. */
export const SMALL_COLLECTION = 12;

export interface Site extends SiteFile {
  games: PublishedGame[];
  isLarge: boolean;
  /** Whether it runs from any path. */
  isPortable: boolean;
  romUrls: PageData["roms"];
  /** Where the site will be served, with no slash; empty if that is not known. */
  origin: string;
  /** A path in the site as a URL. */
  url(path: string): string;
}

/** A host that shows an upload in a frame should show its one game, and not a list of one. */
export function opensOnItsGame({ isPortable, games }: Site): boolean {
  return isPortable && games.length === 1;
}

export interface Page {
  path: string;
  title: string;
  description: string;
  body: VNode;
  /** The names of files in `static/styles/`. They go in the page. */
  styles: string[];
  /** Rules for this page alone. */
  ownStyles?: string;
  machine?: MachineId;
  /** The picture for link previews. */
  card?: Picture;
  /** Where the page may fetch from besides this site, as sources for its policy. */
  fetchSources?: readonly string[];
  /** Keeps the page out of search engines. */
  unlisted?: boolean;
  /** For a page with a player. */
  player?: Pick<PageData, "playing" | "bare"> & { isPlain?: boolean };
  /** The offline bundle, where that is not the shell. */
  bundle?: string;
}

/** A module in `routes/`. Its default export is the page's markup. */
export interface Route {
  pages(site: Site): Page[];
}
