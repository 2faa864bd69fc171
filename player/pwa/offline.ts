/** The page's side of the service worker. */

import { computed, signal } from "@preact/signals";
import type { WorkerReply, WorkerRequest } from "./worker_messages.ts";
import { currentHost } from "../current_host.ts";
import { downloadThroughWorker } from "./downloads.ts";
import { notify } from "../notices.ts";
import { fromPage, pageData } from "../page_data.ts";
import { LOADED_EVENT } from "./priority.ts";
import { activeWorker, register, workerUrl } from "./registration.ts";

export type Readiness = "unknown" | "saving" | "ready" | "not-chosen" | "failed";

/** The slugs of the games that are saved for offline use, once the worker has said. */
export const savedGames = signal<readonly string[] | undefined>();

export class OfflineApp {
  readonly readiness = signal<Readiness>("unknown");
  readonly updateIsWaiting = signal(false);
  #registration: ServiceWorkerRegistration | undefined;
  #fetches: PerformanceObserver | undefined;

  /** `bundle` is this page's game. `byChoice` says that games are kept only when asked for. */
  constructor(readonly bundle: string | undefined, readonly byChoice: boolean) {}

  start(): void {
    if (!("serviceWorker" in navigator)) return;

    const { serviceWorker } = navigator;
    // Until ours is ready, the worker of a site in a folder above this one may be in control.
    const isOurs = (): boolean => serviceWorker.controller?.scriptURL === workerUrl();
    let controlled = isOurs();
    // The old build's files are gone, so every tab has to move to the new one.
    serviceWorker.addEventListener("controllerchange", async () => {
      if (!isOurs()) return;
      if (!controlled && !this.updateIsWaiting.value) return void (controlled = true);
      await currentHost()?.session.saveNow();
      location.reload();
    });
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden) this.#registration?.update().catch(() => {});
    });
    addEventListener("online", () => this.readiness.value === "failed" && this.keep());
    downloadThroughWorker();
    // A page that the browser kept, for going back to, has missed what was saved since.
    addEventListener("pageshow", ({ persisted }) => persisted && refresh());
    const refresh = (): Promise<void> => this.#request(this.byChoice ? "STATUS" : "KEEP");
    untilComplete().then(refresh);
  }

  /** Saves this page's game, or every game, and mends an install that was cut off. */
  keep(): Promise<void> {
    return this.#request("KEEP");
  }

  /** Removes the offline copy of this page's game, or of every game. Saves and scores stay. */
  remove(): Promise<void> {
    return this.#request("REMOVE");
  }

  async update(): Promise<void> {
    await currentHost()?.session.saveNow();
    this.#registration?.waiting?.postMessage({ type: "SKIP_WAITING" } satisfies WorkerRequest);
  }

  async #request(type: WorkerRequest["type"]): Promise<void> {
    if (type === "KEEP") this.readiness.value = "saving";
    const registration = this.#registration = await register();
    if (registration) {
      registration.onupdatefound = () => this.#watchForUpdate(registration);
      this.#watchForUpdate(registration);
    }
    const worker = registration && await activeWorker(registration);
    if (!worker) return void (this.readiness.value = "failed");
    this.#fetches ??= reportFetches(worker);
    const { kept, saved } = await ask(worker, { type, bundle: this.bundle });
    savedGames.value = saved;
    this.readiness.value = kept ? "ready" : type === "KEEP" ? "failed" : "not-chosen";
    const fetched = pageData().app?.alsoSaved?.map((url) => fromPage(url).href);
    if (fetched) ask(worker, { type: "KEEP", fetched });
  }

  #watchForUpdate({ installing, waiting, active }: ServiceWorkerRegistration): void {
    if (!active) return;
    if (waiting) this.#offerUpdate();
    if (installing) {
      installing.onstatechange = () => installing.state === "installed" && this.#offerUpdate();
    }
  }

  #offerUpdate(): void {
    if (this.updateIsWaiting.value) return;
    this.updateIsWaiting.value = true;
    const offer = (): void =>
      notify({
        text: "A new version is ready.",
        action: { label: "Update", run: () => this.update() },
      });
    const host = currentHost();
    if (!host) return offer();
    // In the middle of a round it waits for a pause or the result, and comes back with each.
    const isAtRest = computed(() =>
      !host.status.touched.value || host.status.pauses.value.includes("user") ||
      host.session.round.value?.result.value !== undefined
    );
    isAtRest.subscribe((rests) => rests && offer());
  }
}

/**
 * Until the page is complete, it needs the connection. It may also be moving to a newer build, and
 * Chromium puts that off for half a minute if the old worker gets a message at the wrong moment.
 */
async function untilComplete(): Promise<void> {
  while (pageData().app && performance.getEntriesByName("complete").length === 0) {
    await new Promise((loaded) => addEventListener(LOADED_EVENT, loaded, { once: true }));
  }
}

function ask(worker: ServiceWorker, request: WorkerRequest): Promise<WorkerReply> {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(request, [port2]);
  return new Promise((hear) => port1.onmessage = ({ data }) => hear(data));
}

/** On a first visit, a link's edition is fetched before there is a worker to see it. */
function reportFetches(worker: ServiceWorker): PerformanceObserver {
  const observer = new PerformanceObserver((list) => {
    const fetched = (list.getEntries() as PerformanceResourceTiming[])
      .filter(({ initiatorType }) => initiatorType === "fetch").map(({ name }) => name);
    if (fetched.length > 0) ask(worker, { type: "KEEP", fetched });
  });
  observer.observe({ type: "resource", buffered: true });
  return observer;
}
