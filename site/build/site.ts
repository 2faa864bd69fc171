/** The types that the build passes to routes, and that routes return. */

import type { VNode } from "preact";
import type { MachineId } from "../../emu/machine.ts";
import type { PageData } from "../../player/page_data.ts";
import type { Picture } from "./pictures.ts";
import type { PublishedGame } from "./publish_game.ts";
import type { SiteFile } from "../../player/declarations/schema.ts";

/**
 * With more games than this, the home page gets a search box, and games are saved offline only on
 * request.
 */
export const SMALL_COLLECTION = 12;

export interface Site extends SiteFile {
  games: PublishedGame[];
  isLarge: boolean;
  /** Whether the site can be served from any path. */
  isPortable: boolean;
  romUrls: PageData["roms"];
  /** Where the site will be served, with no trailing slash. It is empty if that is not known. */
  origin: string;
  /** A path in the site as a URL. */
  url(path: string): string;
}

/**
 * Whether the front page is the game itself. A portable site with one game is usually shown in a
 * frame, as on itch.io.
 */
export function opensOnItsGame({ isPortable, games }: Site): boolean {
  return isPortable && games.length === 1;
}

export interface Page {
  path: string;
  title: string;
  description: string;
  body: VNode;
  /** The names of the files in `static/styles/` that are inlined in the page. */
  styles: string[];
  /** CSS for this page alone. */
  ownStyles?: string;
  machine?: MachineId;
  /** The picture for link previews. */
  card?: Picture;
  /** The other origins that the page may fetch from, as sources for its content security policy. */
  fetchSources?: readonly string[];
  /** Keeps the page out of search engines. */
  unlisted?: boolean;
  /** Set for a page that has a player. */
  player?: Pick<PageData, "playing" | "bare"> & { isPlain?: boolean };
  /** The offline bundle that holds the page. The default is `SHELL`. */
  bundle?: string;
}

/** A module in `routes/`. Its default export is the page's markup. */
export interface Route {
  pages(site: Site): Page[];
}
