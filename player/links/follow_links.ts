import type { Host } from "../host.ts";
import { showPlayer } from "../manual.ts";
import type { Session } from "../session.ts";
import { showAddress } from "./address.ts";
import { readLink, resumeLinkOf, sectionIn } from "./link.ts";

/**
 * Opens any new link that appears in the address, even while the page's first link is still
 * opening. When the first link has `opened`, this scrolls to the section that the address names.
 */
export async function followLinks(host: Host, opened: Promise<void>): Promise<void> {
  const { session, player } = host;
  const showSection = (): void =>
    document.getElementById(sectionIn(location.hash) ?? "")?.scrollIntoView();

  keepWayBack(session);
  addEventListener("hashchange", async () => {
    const running = session.round.value?.kind;
    if (!session.published) return;
    // A history entry reached by Back or Forward records its round's link. A newly followed link
    // has no such record.
    const recordedLink: string | undefined = history.state?.link;
    const link = readLink(recordedLink ?? location.hash);
    const asked = await link.catch(() => undefined);
    const isRunning = asked && running && resumeLinkOf(asked) === resumeLinkOf(running);
    // A new link to the running match is opened anyway, since it may bring the friend's next turn.
    const keepsRound = recordedLink === undefined
      ? asked?.type === "own" || (isRunning && asked.type !== "match")
      : isRunning;
    if (!keepsRound) {
      await host.notifyAfter(session.insert(session.published, link));
      if (!sectionIn(location.hash)) showPlayer(player);
    }
    if (session.round.value) showAddress(session.round.value);
    showSection();
  });

  await opened;
  // Only a link with fields needs scrolling. The browser has already scrolled to a plain anchor,
  // and the reader may have moved on since.
  if (location.hash.includes("=")) showSection();
}

/** A situation's history entry records the round that it leads back to, so a reload keeps that. */
async function keepWayBack(session: Session): Promise<void> {
  const recorded = await readLink(history.state?.wayBack ?? "").catch(() => undefined);
  if (recorded) session.kindBeforeSituation = recorded;
  session.round.subscribe((round) => {
    if (!round) return;
    const isTrying = round.kind.type === "situation";
    const wayBack = isTrying ? resumeLinkOf(session.kindBeforeSituation) : undefined;
    if (wayBack !== history.state?.wayBack) history.replaceState({ ...history.state, wayBack }, "");
  });
}
