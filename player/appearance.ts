import type { Player } from "./player.ts";
import type { Preferences } from "./store/preferences.ts";

/** Makes the player look as the user has chosen. */
export function showPreferences(player: Player, preferences: Preferences): void {
  const { leftHanded, swipe, labels, padSize, look, persistence } = preferences;
  const { root } = player;
  root.toggleAttribute("data-left-handed", leftHanded);
  root.toggleAttribute("data-swipe", swipe);
  root.toggleAttribute("data-unlabelled", !labels);
  Object.assign(root.dataset, { padSize, look });
  if (look !== "green" && !persistence) return player.restyle();
  // A failure to fetch the looks is ignored, since the plain picture is still playable.
  import("./video/looks.ts").then(
    ({ lookOf }) => player.restyle((spec) => lookOf(spec, player.preferences)),
    () => {},
  );
}
