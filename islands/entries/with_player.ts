/** What every page with a player does once its app has loaded. */

import type { StartApp } from "../../player/boot.ts";
import { setHost } from "../../player/current_host.ts";
import { Host } from "../../player/host.ts";
import { followLinks } from "../../player/links/follow_links.ts";
import { followManual } from "../../player/manual.ts";
import { pageData } from "../../player/page_data.ts";
import { Session } from "../../player/session.ts";
import { stageOn } from "../../player/stage.ts";
import { browserStore } from "../../player/store/browser_store.ts";
import { notePlayed } from "../../player/store/visits.ts";
import { LOADED_EVENT } from "../../player/pwa/priority.ts";
import Controls from "../controls.tsx";
import Install from "../install.tsx";
import Offline from "../offline.tsx";
import { hydrateIslands, type Islands } from "./hydrate.ts";

export function appWith(islands: Islands): StartApp {
  return async (player, start) => {
    const { playing, app } = pageData();
    const session = new Session(browserStore, stageOn(player));
    session.resumesEarlierEditions = !document.documentElement.hasAttribute("data-editing");
    if (playing) session.published = start?.cartridge;
    if (start?.round) session.adopt(start.cartridge, start.round);
    const host = new Host(player, session, app!.worklet);
    setHost(host);
    // Tests and benchmarks reach the host through the player's root element.
    Object.assign(player.root, { host });
    host.listen();
    followManual(host);
    const opened = host.notifyAfter(
      start && !start.round ? session.insert(start.cartridge, start.link) : undefined,
    );
    host.status.touched.subscribe((is) => is && playing && notePlayed(session.store, playing.id));
    await Promise.all([
      hydrateIslands({ Controls, Install, Offline, ...islands }),
      followLinks(host, opened),
    ]);
    await untilPlayable(player.root);
    performance.mark("complete");
    player.root.toggleAttribute("data-complete");
    dispatchEvent(new Event(LOADED_EVENT));
  };
}

/** Waits for the first frame. On `play/` that can come late, since an island starts the machine. */
function untilPlayable(root: HTMLElement): Promise<void> {
  return new Promise((done) => {
    const look = (): void =>
      void (root.dataset.state !== "loading" && (observer.disconnect(), done()));
    const observer = new MutationObserver(look);
    observer.observe(root, { attributeFilter: ["data-state"] });
    look();
  });
}
