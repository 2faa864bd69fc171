/**
 * Stops offline saving from slowing a page that is loading. Pages hold a shared lock while they
 * load, and the service worker waits for that lock before it downloads each file.
 */

const LOCK = "inlay loading";
/** A page that never finishes loading holds the worker up for no longer than this. */
const LONGEST_HOLD_MS = 20_000;

/** Makes the service worker wait until `work` has settled. Returns `work`. */
export function delayPrecacheFor<Result>(work: Promise<Result>): Promise<Result> {
  const hold = (): Promise<unknown> =>
    new Promise((release) => {
      work.then(release, release);
      setTimeout(release, LONGEST_HOLD_MS);
    });
  navigator.locks?.request(LOCK, { mode: "shared" }, hold).catch(() => {});
  return work;
}

export async function waitForPagesToLoad(): Promise<void> {
  await navigator.locks?.request(LOCK, () => {}).catch(() => {});
}

/** A page with a player fires this event on the window once it has loaded, to release its lock. */
export const LOADED_EVENT = "inlay:loaded";
