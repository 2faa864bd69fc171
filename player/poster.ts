import { LEAST_IN_VIEW, type Player } from "./player.ts";

/** Keeps an embedded game behind its poster until it is tapped, and again once it is scrolled away. */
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
  // A link in the embedding page has chosen what to play. It starts once it is in view.
  addEventListener("hashchange", start);
}
