export const OFFLINE_PAGE = "offline.html";

/** A file of the site. Its URL is relative to the worker's. */
export interface Entry {
  url: string;
  /**
   * Identifies the file's content. It is null if the URL has a hash in it. For a page it is the
   * page's `data-build`.
   */
  revision: string | null;
}

/** What the build tells the service worker. */
export interface WorkerData {
  /** The files of the shell and of each game. */
  bundles: Record<string, Entry[]>;
  /** The names of the bundles that are games. */
  games: string[];
  /**
   * The bundles that are always saved for offline use. The others are saved only if the user asks.
   */
  required: string[];
  /** Files that are kept once a page has fetched them. */
  onDemand: Entry[];
}
