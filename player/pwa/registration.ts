/** Finds this site's service worker, as opposed to that of a site in a folder above it. */

import { pageData } from "../page_data.ts";

export function workerUrl(): string {
  return `${location.origin}${pageData().base}sw.js`;
}

export async function ownRegistration(): Promise<ServiceWorkerRegistration | undefined> {
  try {
    const found = await navigator.serviceWorker.getRegistration(workerUrl());
    return found && `${found.scope}sw.js` === workerUrl() ? found : undefined;
  } catch {
    // Insecure pages and some frames may not use service workers.
    return undefined;
  }
}

/** Registers the worker. That fails offline, so it falls back to an earlier registration. */
export function register(): Promise<ServiceWorkerRegistration | undefined> {
  return navigator.serviceWorker.register(workerUrl()).catch(ownRegistration);
}

/**
 * Waits for a worker to reach one of `states`. Resolves to false if it is discarded first, as when
 * its install fails.
 */
export async function reaches(
  worker: ServiceWorker,
  ...states: ServiceWorkerState[]
): Promise<boolean> {
  while (!states.includes(worker.state)) {
    if (worker.state === "redundant") return false;
    await new Promise((changed) => worker.addEventListener("statechange", changed, { once: true }));
  }
  return true;
}

/**
 * Waits for this site's worker to be active. `serviceWorker.ready` could give the worker of a site
 * in a parent folder.
 */
export async function activeWorker(
  { active, waiting, installing }: ServiceWorkerRegistration,
): Promise<ServiceWorker | undefined> {
  const worker = active ?? waiting ?? installing;
  return worker && await reaches(worker, "activated") ? worker : undefined;
}
