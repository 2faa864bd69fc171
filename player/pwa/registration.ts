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

/** Registering fails offline, where an earlier registration still serves. */
export function register(): Promise<ServiceWorkerRegistration | undefined> {
  return navigator.serviceWorker.register(workerUrl()).catch(ownRegistration);
}

/** Resolves to false if the worker is discarded first, as it is when its install fails. */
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

/** `serviceWorker.ready` is no use here, since it gives whichever site's worker has the page. */
export async function activeWorker(
  { active, waiting, installing }: ServiceWorkerRegistration,
): Promise<ServiceWorker | undefined> {
  const worker = active ?? waiting ?? installing;
  return worker && await reaches(worker, "activated") ? worker : undefined;
}
