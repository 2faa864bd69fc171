/**
 * What a page asks of the service worker. A page may be talking to the worker of an earlier build,
 * so fields are added to these messages and never changed.
 */
export interface WorkerRequest {
  type: "STATUS" | "KEEP" | "REMOVE" | "SKIP_WAITING";
  /** A game's slug. Without one, the request is about every game. */
  bundle?: string;
  /**
   * URLs that the page uses, sent in place of `bundle`. The worker saves those that belong to no
   * bundle.
   */
  fetched?: string[];
}

export interface WorkerReply {
  /** Whether everything that the request was about is now saved. */
  kept: boolean;
  /** The slugs of the games that are saved. */
  saved?: string[];
}
