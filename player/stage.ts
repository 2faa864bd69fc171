/** Shows a session's rounds on the page's player. */

import { showAddress } from "./links/address.ts";
import { dismiss } from "./notices.ts";
import type { Player } from "./player.ts";
import type { Stage } from "./session.ts";
import { thumbnailOf } from "./video/screenshots.ts";

export function stageOn(player: Player): Stage {
  let unsubscribers: (() => void)[] = [];
  return {
    show(round, paused) {
      for (const stop of unsubscribers) stop();
      dismiss();
      unsubscribers = [
        round.phase.subscribe((phase) => {
          const isWatching = phase !== "playing";
          if (isWatching !== player.watching) player.dropKeys();
          player.watching = isWatching;
          showAddress(round);
        }),
        round.isFrozen.subscribe((isFrozen) => player.setPaused("frozen", isFrozen)),
      ];
      const startsPaused = paused && ["playing", "watching"].includes(round.phase.peek());
      // The previous round may have been a replay that was in the middle of a seek.
      player.setPaused("rewind", false);
      if (player.run === round.run) player.setPaused("user", startsPaused);
      else player.load(round.run, startsPaused);
    },
    thumbnail: () => thumbnailOf(player),
    isSafeToSave: () => !player.pauses.has("fault") && !player.pauses.has("rewind"),
    updateSite: async () => (await import("./pwa/newer_build.ts")).reloadIntoNewerBuild(),
  };
}
