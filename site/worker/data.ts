export const OFFLINE_PAGE = "offline.html";

/** A file of the site. Its URL is relative to the worker's. */
export interface Entry {
  url: string;
  /** Null where the name holds it. A page's is its `data-build`. */
  revision: string | null;
}

/** What the build tells the service worker. */
export interface WorkerData {
  /** The files of the shell and of each game. */
  bundles: Record<string, Entry[]>;
  /** The names of the bundles that are games. */
  games: string[];
  /** The bundles that are always kept offline. Any others are kept by choice. */
  required: string[];
  /** Files that are kept once a page has fetched them. */
  onDemand: Entry[];
}
