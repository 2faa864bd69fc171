import type { Host } from "../host.ts";
import { showPlayer } from "../manual.ts";
import { showAddress } from "./address.ts";
import { readLink, resumeLinkOf, sectionIn } from "./link.ts";

/**
 * Opens any new link that the address gets, even while the page's first link is still opening. Once
 * that has `opened`, it scrolls to the section that the address names.
 */
export async function followLinks(host: Host, opened: Promise<void>): Promise<void> {
  const { session, player } = host;
  const showSection = (): void =>
    document.getElementById(sectionIn(location.hash) ?? "")?.scrollIntoView();

  addEventListener("hashchange", async () => {
    const running = session.round.value?.kind;
    if (!session.published) return;
    // An entry reached by Back or Forward records its round. A new link in the manual does not.
    const named: string | undefined = history.state?.link;
    const link = readLink(named ?? location.hash);
    const asked = await link.catch(() => undefined);
    const isRunning = asked && running && resumeLinkOf(asked) === resumeLinkOf(running);
    // A new link to the running match may bring the friend's next turn.
    const stays = named === undefined
      ? asked?.type === "own" || (isRunning && asked.type !== "match")
      : isRunning;
    if (!stays) {
      await host.notifyAfter(session.insert(session.published, link));
      if (!sectionIn(location.hash)) showPlayer(player);
    }
    if (session.round.value) showAddress(session.round.value);
    showSection();
  });

  await opened;
  // The browser has already gone to a plain anchor, and the reader may have moved on.
  if (location.hash.includes("=")) showSection();
}
