/**
 * Stops offline saving from slowing a page that is loading. Pages hold a shared lock while they
 * load, and the service worker waits for that lock before it downloads each file. A page that takes
 * the lock also says so on a channel of the same name, which cancels the downloads under way.
 */

const LOCK = "inlay loading";
/** A page that never finishes loading holds the worker up for no longer than this. */
const LONGEST_HOLD_MS = 20_000;

/** Makes the service worker wait until `work` has settled. Returns `work`. */
export function delayPrecacheFor<Result>(work: Promise<Result>): Promise<Result> {
  const hold = (): Promise<unknown> =>
    new Promise((release) => {
      const channel = new BroadcastChannel(LOCK);
      channel.postMessage(0);
      channel.close();
      work.then(release, release);
      setTimeout(release, LONGEST_HOLD_MS);
    });
  navigator.locks?.request(LOCK, { mode: "shared" }, hold).catch(() => {});
  return work;
}

/** Runs a download while no page is loading, and again whenever a page interrupts it. */
export async function betweenPageLoads<Result>(
  download: (signal: AbortSignal) => Promise<Result | undefined>,
): Promise<Result | undefined> {
  await navigator.locks?.request(LOCK, () => {}).catch(() => {});
  const [channel, controller] = [new BroadcastChannel(LOCK), new AbortController()];
  channel.onmessage = () => controller.abort();
  const result = await download(controller.signal).finally(() => channel.close());
  return result === undefined && controller.signal.aborted ? betweenPageLoads(download) : result;
}

/** A page with a player fires this event on the window once it has loaded, to release its lock. */
export const LOADED_EVENT = "inlay:loaded";
