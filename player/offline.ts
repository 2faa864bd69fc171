/** The page's side of the service worker, and installing the app. */

import { signal } from "@preact/signals";
import type { Workbox } from "workbox-window";
import type { WorkerReply, WorkerRequest } from "./worker_messages.ts";
import { currentHost } from "./current_host.ts";
import { notify } from "./notices.ts";
import { pageData } from "./page_data.ts";

export type Readiness = "unknown" | "saving" | "ready" | "not-chosen" | "failed";

interface InstallPrompt extends Event {
  prompt(): Promise<unknown>;
}

export class OfflineApp {
  readonly readiness = signal<Readiness>("unknown");
  readonly updateIsWaiting = signal(false);
  readonly installPrompt = signal<InstallPrompt | undefined>();
  #workbox: Workbox | undefined;

  /** `bundle` is this page's game. `byChoice` says that games are kept only when asked for. */
  constructor(readonly bundle: string | undefined, readonly byChoice: boolean) {}

  async start(): Promise<void> {
    addEventListener("beforeinstallprompt", (event) => {
      // The browser's own banner would cover the pad.
      event.preventDefault();
      this.installPrompt.value = event as InstallPrompt;
    });
    addEventListener("appinstalled", () => this.installPrompt.value = undefined);
    if (!("serviceWorker" in navigator)) return;

    const { base } = pageData();
    // Loaded here because the build renders this island too, and the library is for browsers alone.
    const { Workbox } = await import("workbox-window");
    const workbox = this.#workbox = new Workbox(`${base}sw.js`, { scope: base });
    this.#watchForUpdates(workbox);
    workbox.addEventListener("redundant", () => {
      if (!navigator.serviceWorker.controller) this.readiness.value = "failed";
    });
    addEventListener("online", () => this.readiness.value === "failed" && this.keep());
    navigator.serviceWorker.ready.then(() => this.#ask(this.byChoice ? "STATUS" : "KEEP"));
    this.readiness.value = "saving";
    await workbox.register().catch(() => this.readiness.value = "failed");
  }

  /** Saves this page's game, or every game, and mends an install that was cut off. */
  async keep(): Promise<void> {
    this.readiness.value = "saving";
    const { base } = pageData();
    try {
      const { active, installing } = await navigator.serviceWorker.register(`${base}sw.js`);
      installing?.addEventListener("statechange", () => {
        if (installing.state === "redundant") this.readiness.value = "failed";
      });
      if (active) await this.#ask("KEEP");
    } catch {
      this.readiness.value = "failed";
    }
  }

  async update(): Promise<void> {
    await currentHost()?.session.saveNow();
    this.#workbox?.messageSkipWaiting();
  }

  async #ask(type: WorkerRequest["type"]): Promise<void> {
    const { active } = await navigator.serviceWorker.ready;
    const { messageSW } = await import("workbox-window");
    const { kept }: WorkerReply = await messageSW(active!, { type, bundle: this.bundle });
    this.readiness.value = kept ? "ready" : type === "KEEP" ? "failed" : "not-chosen";
  }

  #watchForUpdates(workbox: Workbox): void {
    const { serviceWorker } = navigator;
    let controlled = serviceWorker.controller !== null;
    workbox.addEventListener("waiting", () => {
      this.updateIsWaiting.value = true;
      // In the middle of a game, the button at the foot of the page is enough.
      if (currentHost()?.status.touched.value && currentHost()?.player.pauses.size === 0) return;
      notify({
        text: "A new version is ready.",
        action: { label: "Update", run: () => this.update() },
      });
    });
    // The old build's files are gone, so every tab has to move to the new one.
    serviceWorker.addEventListener("controllerchange", async () => {
      if (!controlled) return void (controlled = true);
      await currentHost()?.session.saveNow();
      location.reload();
    });
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden) workbox.update().catch(() => {});
    });
  }
}

/** Safari on iOS has no install prompt, only a menu item. */
export function needsInstallHint(): boolean {
  const { standalone, userAgent, maxTouchPoints } = navigator as Navigator & {
    standalone?: boolean;
  };
  const isIos = /iPhone|iPad/.test(userAgent) ||
    (/Macintosh/.test(userAgent) && maxTouchPoints > 1);
  return isIos && !standalone;
}
