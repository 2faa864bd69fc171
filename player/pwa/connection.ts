/** Recovers when one of the site's files will not load. It depends on no other script or style. */

import { delayPrecacheFor } from "./priority.ts";

const RETRY_MS = 4000;
/** A page reloads itself at most once in this time, so that a missing file cannot cause a loop. */
const RELOAD_GAP_MS = 30_000;
const RELOADED_AT = "inlay reloaded at";
const BANNER_ID = "trouble";

/**
 * Calls `load`. If that fails, this waits for a connection and tries once more. A second failure
 * means that the page is from an older build, so the page is reloaded.
 */
export async function loadWithRetry<Result>(load: () => Promise<Result>): Promise<Result> {
  try {
    return await delayPrecacheFor(load());
  } catch {
    await waitForConnection();
    return await load().catch(async (cause) => {
      await reloadStalePage();
      throw new Error("part of this site could not be loaded", { cause });
    });
  }
}

/**
 * Waits for a connection and reloads. It is for the page's first script, which a browser will not
 * request twice.
 */
export async function recoverPage(): Promise<void> {
  await waitForConnection();
  await reloadStalePage();
}

async function waitForConnection(): Promise<void> {
  await untilHostAnswers(() =>
    showBanner("There is no connection. This will load when it is back.")
  );
  hideBanner();
}

export async function untilHostAnswers(onFailure?: () => void): Promise<void> {
  // The service worker answers only GET, so this asks the host itself.
  while (!await fetch(location.href, { method: "HEAD", cache: "no-store" }).catch(() => false)) {
    onFailure?.();
    await new Promise((retry) => {
      addEventListener("online", retry, { once: true });
      setTimeout(retry, RETRY_MS);
    });
  }
}

/** Reloads the page, bypassing the browser's cache. If it did so recently, it only resolves. */
export async function reloadOnce(): Promise<void> {
  if (Date.now() - history.state?.[RELOADED_AT] < RELOAD_GAP_MS) return;
  history.replaceState({ ...history.state, [RELOADED_AT]: Date.now() }, "");
  await fetch(location.href, { cache: "reload" }).catch(() => {});
  location.reload();
  await new Promise(() => {});
}

/** Reloading loses no play, because the game saves itself as the page unloads. */
async function reloadStalePage(): Promise<void> {
  await reloadOnce();
  showBanner("Part of this site is missing. It may be in the middle of an update: try again soon.");
}

export function showBanner(textContent: string): void {
  const banner = document.getElementById(BANNER_ID) ??
    document.body.appendChild(document.createElement("p"));
  Object.assign(banner, { id: BANNER_ID, role: "alert", textContent });
}

export function hideBanner(): void {
  document.getElementById(BANNER_ID)?.remove();
}
