/** Shows on a large collection's cards which games are saved, and which need a connection. */

export function markSavedCards(shelf: Element, saved: readonly string[]): void {
  const slugs = new Set(saved);
  for (const card of shelf.querySelectorAll<HTMLElement>(".cassette")) {
    card.toggleAttribute("data-saved", slugs.has(card.dataset.game!));
  }
}

/** A browser can be online and still not reach the host, which a poster that fails then shows. */
export function watchConnection(shelf: Element): void {
  const brokenPosters = (): HTMLImageElement[] =>
    [...shelf.querySelectorAll("img")].filter((img) =>
      img.complete && img.currentSrc && !img.naturalWidth
    );
  const show = (isDisconnected: boolean): boolean =>
    shelf.toggleAttribute("data-disconnected", isDisconnected);
  show(!navigator.onLine || brokenPosters().length > 0);
  shelf.addEventListener("error", () => show(true), true);
  addEventListener("offline", () => show(true));
  addEventListener("online", () => {
    show(false);
    for (const img of brokenPosters()) img.setAttribute("src", img.src);
  });
}
