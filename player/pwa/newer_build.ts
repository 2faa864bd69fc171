/** Moves a page to the site's newest build at once, for a link that this build cannot play. */

import { reloadOnce } from "./connection.ts";
import { LOADED_EVENT } from "./priority.ts";
import { ownRegistration, reaches } from "./registration.ts";
import type { WorkerRequest } from "./worker_messages.ts";

/** A host that says nothing for this long counts as out of reach. */
const PATIENCE_MS = 8000;

/**
 * If the host has a newer build of this page, activates it and reloads, and so never resolves.
 * Resolves to false if there is none, or if the host is out of reach. It does not need the app.
 */
export async function reloadIntoNewerBuild(): Promise<false> {
  const registration = await ownRegistration();
  if (registration?.active) await activateNewest(registration);
  // With no worker, the browser's own cache may have given a stale page.
  const page = await withinPatience(
    fetch(location.href, { cache: "reload" }).then((response) => response.text()),
  );
  const build = page?.match(/data-build="?(\w+)/)?.[1];
  if (build && build !== document.documentElement.dataset.build) await reloadOnce();
  return false;
}

async function activateNewest(registration: ServiceWorkerRegistration): Promise<void> {
  // The new worker would otherwise wait for this page to finish loading.
  dispatchEvent(new Event(LOADED_EVENT));
  await withinPatience(registration.update());
  const { installing } = registration;
  if (installing) await reaches(installing, "installed", "activating", "activated");
  const { waiting } = registration;
  if (!waiting) return;
  waiting.postMessage({ type: "SKIP_WAITING" } satisfies WorkerRequest);
  await withinPatience(reaches(waiting, "activated"));
}

function withinPatience<Result>(work: Promise<Result>): Promise<Result | undefined> {
  return new Promise((settle) => {
    work.then(settle, () => settle(undefined));
    setTimeout(settle, PATIENCE_MS);
  });
}
