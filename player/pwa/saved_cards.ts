/** Shows on a large collection's cards which games are saved, and which need a connection. */

import { untilHostAnswers } from "./connection.ts";

export function markSavedCards(shelf: Element, saved: readonly string[]): void {
  const slugs = new Set(saved);
  for (const card of shelf.querySelectorAll<HTMLElement>(".cassette")) {
    card.toggleAttribute("data-saved", slugs.has(card.dataset.game!));
  }
}

/**
 * Marks the list of games while the server is unreachable. `navigator.onLine` can be true even
 * then, so a poster that fails to load also prompts a check.
 */
export function watchConnection(shelf: Element): void {
  const brokenPosters = (): HTMLImageElement[] =>
    [...shelf.querySelectorAll("img")].filter((img) =>
      img.complete && img.currentSrc && !img.naturalWidth
    );
  let isChecking = false;
  const check = async (): Promise<void> => {
    for (const img of brokenPosters()) img.hidden = true;
    if (isChecking) return;
    isChecking = true;
    await untilHostAnswers(() => shelf.toggleAttribute("data-disconnected", true));
    isChecking = false;
    if (!shelf.hasAttribute("data-disconnected")) return;
    shelf.removeAttribute("data-disconnected");
    for (const img of shelf.querySelectorAll<HTMLImageElement>("img[hidden]")) {
      Object.assign(img, { hidden: false, src: img.src });
    }
  };
  if (!navigator.onLine || brokenPosters().length > 0) check();
  shelf.addEventListener("error", check, true);
  addEventListener("offline", check);
}
