/**
 * Gives what a visitor is waiting for the connection to itself. Pages share a lock while they load,
 * and the service worker waits for that lock before each file that it saves for offline use.
 */

const LOCK = "inlay loading";
/** A page that never finishes loading holds the worker up for no longer than this. */
const LONGEST_HOLD_MS = 20_000;

/** Returns `work`, and holds the worker back until it has settled. */
export function aheadOfPrecache<Result>(work: Promise<Result>): Promise<Result> {
  const hold = (): Promise<unknown> =>
    new Promise((release) => {
      work.then(release, release);
      setTimeout(release, LONGEST_HOLD_MS);
    });
  navigator.locks?.request(LOCK, { mode: "shared" }, hold).catch(() => {});
  return work;
}

export async function untilNoPageLoads(): Promise<void> {
  await navigator.locks?.request(LOCK, () => {}).catch(() => {});
}

/** The event, on the window, that ends the hold that a page with a player takes as it opens. */
export const LOADED_EVENT = "inlay:loaded";
