import { LEAST_IN_VIEW, type Player } from "./player.ts";

/**
 * Covers an embedded game with its poster until the user taps it, and covers it again when it is
 * scrolled out of view.
 */
export function waitBehindPoster(player: Player, poster: HTMLElement): void {
  const cover = (isCovered: boolean): void => {
    poster.hidden = !isCovered;
    player.root.inert = isCovered;
    player.setPaused("poster", isCovered);
  };
  const start = (): void => {
    cover(false);
    player.root.scrollIntoView({ block: "nearest" });
    player.setPaused("user", false);
    player.takeFocus();
  };
  cover(true);
  poster.onclick = start;
  new IntersectionObserver(
    (entries) => entries.at(-1)!.intersectionRatio < LEAST_IN_VIEW && cover(true),
    { threshold: LEAST_IN_VIEW },
  ).observe(player.root.querySelector("canvas")!);
  // The hash changes when a link in the embedding page chooses what to play. That counts as a tap,
  // and the game runs once it is in view.
  addEventListener("hashchange", start);
}
