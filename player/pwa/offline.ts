/**
 * This folder makes the site an installable offline app, and copes with lost connections and new
 * builds. This file is the page's side of the service worker, whose own code is in site/worker/.
 */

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

  /**
   * `bundle` is the slug of this page's game. `byChoice` is true if games are saved only when the
   * user asks.
   */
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
    // A page that is restored from the back-forward cache may have missed games being saved.
    addEventListener("pageshow", ({ persisted }) => persisted && refresh());
    const refresh = (): Promise<void> => this.#request(this.byChoice ? "STATUS" : "KEEP");
    untilComplete().then(refresh);
  }

  /**
   * Saves this page's game for offline use, or every game. It also finishes an interrupted install.
   */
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
    // During play the offer is held back. It is shown at each pause and with each result.
    const isAtRest = computed(() =>
      !host.status.touched.value || host.status.pauses.value.includes("user") ||
      host.session.round.value?.result.value !== undefined
    );
    isAtRest.subscribe((rests) => rests && offer());
  }
}

/**
 * Waits until the page has finished loading, before any message goes to the worker. Until then the
 * page needs the whole connection. It may also be moving to a newer build, which Chromium delays by
 * half a minute if the old worker gets a message at the wrong moment.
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

/**
 * Tells the worker which files the page has fetched, so that it can save them. On a first visit, a
 * link's edition is fetched before any worker exists to see the request.
 */
function reportFetches(worker: ServiceWorker): PerformanceObserver {
  const observer = new PerformanceObserver((list) => {
    const fetched = (list.getEntries() as PerformanceResourceTiming[])
      .filter(({ initiatorType }) => initiatorType === "fetch").map(({ name }) => name);
    if (fetched.length > 0) ask(worker, { type: "KEEP", fetched });
  });
  observer.observe({ type: "resource", buffered: true });
  return observer;
}
