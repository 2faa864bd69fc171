/** Remembers the home page's search, filter and scroll position while a game's page is open. */

import { pageData } from "../page_data.ts";
import { pageScroller } from "./framed.ts";

export interface ShelfPlace {
  query: string;
  filter: string;
  /** A card that was in view, and its distance from the top of the window. */
  anchor?: { game: string; top: number };
}

const storageKey = (): string => `inlay:${pageData().base}shelf-place`;

/**
 * The card that was `opened` cannot be the anchor, since playing a game moves its card to the
 * front.
 */
export function rememberPlace(query: string, filter: string, opened: Element): void {
  const card = [...document.querySelectorAll<HTMLElement>(".cassette:not([hidden])")]
    .find((each) => each !== opened && each.getBoundingClientRect().top >= 0);
  const anchor = card && { game: card.dataset.game!, top: card.getBoundingClientRect().top };
  try {
    sessionStorage.setItem(
      storageKey(),
      JSON.stringify({ query, filter, anchor } satisfies ShelfPlace),
    );
  } catch {
    // Without storage, the visitor comes back to the top of the whole list.
  }
}

/** Returns the remembered place and deletes it, so that a later visit starts at the top. */
export function recallPlace(): ShelfPlace | undefined {
  try {
    const text = sessionStorage.getItem(storageKey());
    sessionStorage.removeItem(storageKey());
    return text ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

export function scrollToPlace({ anchor }: ShelfPlace): void {
  const card = anchor && document.querySelector(`[data-game="${CSS.escape(anchor.game)}"]`);
  if (!card) return;
  // Cards that have never been in view have only an estimated height, so they must be laid out
  // first.
  card.parentElement!.toggleAttribute("data-measured", true);
  pageScroller().scrollBy(0, card.getBoundingClientRect().top - anchor.top);
}
