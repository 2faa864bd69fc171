/** Shows a session's rounds on the page's player. */

import { OPEN_PREFIX } from "./library/open_link.ts";
import { formatLink, parseLink } from "./links/link.ts";
import { notify } from "./notices.ts";
import type { Player } from "./player.ts";
import type { Round } from "./run/round.ts";
import type { Stage } from "./session.ts";
import { thumbnailOf } from "./video/screenshots.ts";

export function stageOn(player: Player): Stage {
  let following: (() => void)[] = [];
  return {
    show(round, paused) {
      for (const stop of following) stop();
      following = [
        round.phase.subscribe((phase) => {
          player.watching = phase !== "playing";
          player.dropKeys();
        }),
        round.isStill.subscribe((isStill) => player.setPaused("still", isStill)),
      ];
      const waits = paused && ["playing", "watching"].includes(round.phase.peek());
      // A seek in the replay before this round may have been under way.
      player.setPaused("rewind", false);
      if (player.run === round.run) player.setPaused("user", waits);
      else player.load(round.run, waits);
      showAddress(round);
      if (!round.link.turn) checkReplay(round);
    },
    thumbnail: () => thumbnailOf(player),
    isSteady: () => !player.pauses.has("fault") && !player.pauses.has("rewind"),
  };
}

/**
 * The address is the running round's link, and plain for the user's own game. Each entry in the
 * history names its round too, since a plain anchor does not say whose game it was followed in.
 */
export function showAddress({ link, standing }: Round): void {
  // The library takes this away once the user has answered it.
  if (location.hash.startsWith(OPEN_PREFIX)) return;
  const fragment = formatLink({ ...link, section: sectionInAddress() });
  const state = { ...history.state, own: undefined, link: standing.link };
  if (fragment === location.hash && state.link === history.state?.link) return;
  history.replaceState(state, "", location.pathname + location.search + fragment);
}

export function sectionInAddress(): string | undefined {
  try {
    return parseLink(location.hash).section;
  } catch {
    return undefined;
  }
}

async function checkReplay({ playback }: Round): Promise<void> {
  if (!playback || await playback.check()) return;
  notify({ text: "This replay cannot be reproduced here. What you see will differ.", tone: "bad" });
}
