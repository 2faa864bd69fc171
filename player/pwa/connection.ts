/** What a page does when one of its files will not load. It needs no other script or style. */

import { aheadOfPrecache } from "./priority.ts";

const RETRY_MS = 4000;
/** A page that fails again this soon after reloading is not mended by reloading. */
const RELOAD_GAP_MS = 30_000;
const RELOADED_AT = "inlay reloaded at";
const BANNER_ID = "trouble";

/** Waits out a lost connection. A file that is gone even then means that the page is stale. */
export async function patiently<Result>(load: () => Promise<Result>): Promise<Result> {
  try {
    return await aheadOfPrecache(load());
  } catch {
    await connection();
    return await load().catch(async (cause) => {
      await reloadStalePage();
      throw new Error("part of this site could not be loaded", { cause });
    });
  }
}

/** For the page's first script, which cannot be asked for a second time. */
export async function recoverPage(): Promise<void> {
  await connection();
  await reloadStalePage();
}

async function connection(): Promise<void> {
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

/** Reloads past the browser's cache. It resolves, without reloading, if that was just tried. */
export async function reloadOnce(): Promise<void> {
  if (Date.now() - history.state?.[RELOADED_AT] < RELOAD_GAP_MS) return;
  history.replaceState({ ...history.state, [RELOADED_AT]: Date.now() }, "");
  await fetch(location.href, { cache: "reload" }).catch(() => {});
  location.reload();
  await new Promise(() => {});
}

/** The game saves itself as the page unloads, so nothing is lost by this. */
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
