/** Moves a page to the site's newest build at once, for a link that this build cannot play. */

import { hideBanner, reloadOnce, showBanner } from "./connection.ts";
import { LOADED_EVENT } from "./priority.ts";
import { ownRegistration, reaches } from "./registration.ts";
import type { WorkerRequest } from "./worker_messages.ts";

/** The server counts as unreachable if it does not answer within this time. */
const SERVER_TIMEOUT_MS = 8000;
/** Chromium may keep the old worker until that has been idle for half a minute. */
const ACTIVATION_TIMEOUT_MS = 40_000;
/** Within this time after a page loads, Chromium starts the worker in case a link is followed. */
export const WARM_UP_MS = 1000;

/**
 * If the server has a newer build of this page, this activates it and reloads, and so never
 * resolves. It resolves to false if there is none or the server is unreachable. It works before the
 * app has loaded.
 */
export async function reloadIntoNewerBuild(): Promise<false> {
  const registration = await ownRegistration();
  if (registration?.active) await activateNewest(registration);
  // With no worker, the browser's own cache may have given a stale page.
  const page = await withTimeout(
    fetch(location.href, { cache: "reload" }).then((response) => response.text()),
  );
  const build = page?.match(/data-build="?(\w+)/)?.[1];
  if (build && build !== document.documentElement.dataset.build) await reloadOnce();
  hideBanner();
  return false;
}

async function activateNewest(registration: ServiceWorkerRegistration): Promise<void> {
  // The new worker would otherwise wait for this page to finish loading.
  dispatchEvent(new Event(LOADED_EVENT));
  const warmedUp = untilWarmedUp();
  await withTimeout(registration.update());
  const { installing } = registration;
  if (!installing && !registration.waiting) return;
  showBanner("Updating this site for the link…");
  if (installing) await reaches(installing, "installed", "activating", "activated");
  await warmedUp;
  const { waiting } = registration;
  waiting?.postMessage({ type: "SKIP_WAITING" } satisfies WorkerRequest);
  if (waiting) await withTimeout(reaches(waiting, "activated"), ACTIVATION_TIMEOUT_MS);
}

/** A warm-up that comes while the old worker is stopping restarts it, which stalls the update. */
async function untilWarmedUp(): Promise<void> {
  if (document.readyState !== "complete") {
    await withTimeout(new Promise((loaded) => addEventListener("load", loaded, { once: true })));
  }
  await new Promise((passed) => setTimeout(passed, WARM_UP_MS));
}

function withTimeout<Result>(
  work: Promise<Result>,
  timeoutMs = SERVER_TIMEOUT_MS,
): Promise<Result | undefined> {
  return new Promise((settle) => {
    work.then(settle, () => settle(undefined));
    setTimeout(settle, timeoutMs);
  });
}
