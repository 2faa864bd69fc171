import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { savedGames } from "../player/pwa/offline.ts";
import { markSavedCards, watchConnection } from "../player/pwa/saved_cards.ts";
import { recallPlace, rememberPlace, scrollToPlace } from "../player/pwa/shelf_place.ts";

export interface FilterGroup {
  kind: string;
  filters: { name: string; number: number }[];
}

const SAVED = "[data-saved]";

interface Props {
  groups: FilterGroup[];
  count: number;
}

/**
 * Searches and filters the home page's games by hiding cards in the static HTML, so the page needs
 * no second copy of the list. Each filter's value is a CSS selector for its cards.
 */
export default function Finder({ groups, count }: Props): VNode {
  const query = useRef<HTMLInputElement>(null);
  const filter = useRef<HTMLSelectElement>(null);
  const found = useSignal(count);
  const texts = useMemo(() => new WeakMap<HTMLElement, CardText>(), []);
  const textOf = (card: HTMLElement): CardText =>
    texts.get(card) ?? texts.set(card, textOn(card)).get(card)!;

  const narrow = (): void => {
    const words = normalised(query.current!.value).split(" ").filter(Boolean);
    const selector = filter.current!.value;
    let shown = 0;
    for (const card of document.querySelectorAll<HTMLElement>(".cassette")) {
      const isWanted = card.matches(selector) &&
        words.every((word) => mentions(textOf(card), word));
      card.toggleAttribute("hidden", !isWanted);
      if (isWanted) shown++;
    }
    found.value = shown;
  };
  const narrowFromTheTop = (): void => {
    narrow();
    const shelf = document.querySelector(".shelf")!;
    if (shelf.getBoundingClientRect().top < 0) shelf.scrollIntoView();
  };
  useLayoutEffect(() => {
    const shelf = document.querySelector(".shelf")!;
    watchConnection(shelf);
    shelf.addEventListener("click", ({ target }) => {
      const card = (target as Element).closest("a")?.closest(".cassette");
      if (card) rememberPlace(query.current!.value, filter.current!.value, card);
    });
    // After Back, the browser may refill the fields late. A page from the back-forward cache is
    // already in place, so the remembered place is discarded.
    addEventListener("pageshow", ({ persisted }) => {
      if (persisted) recallPlace();
      setTimeout(narrow);
    });
    const place = recallPlace();
    if (place) {
      query.current!.value = place.query;
      // The filter may have gone in a new build.
      filter.current!.value = place.filter;
      filter.current!.value ||= "*";
    }
    // A list of the saved games is empty until the worker has named them.
    let isPlaceDue = place?.filter === SAVED;
    savedGames.subscribe((saved) => {
      markSavedCards(shelf, saved ?? []);
      narrow();
      if (!place || !saved || !isPlaceDue) return;
      isPlaceDue = false;
      scrollToPlace(place);
    });
    if (place) scrollToPlace(place);
  }, []);

  return (
    <div class="finder" role="search" onInput={narrowFromTheTop}>
      <input ref={query} type="search" aria-label="Search the games" placeholder="Search" />
      <select ref={filter} aria-label="Show">
        <option value="*">All games</option>
        <option value="[data-favourite]">Favourites</option>
        <option value="[data-played]">Played</option>
        <option value={SAVED}>Saved for offline</option>
        {groups.map(({ kind, filters }) => (
          <optgroup key={kind} label={kind}>
            {filters.map(({ name, number }) => (
              <option key={number} value={`[data-filters~="${number}"]`}>{name}</option>
            ))}
          </optgroup>
        ))}
      </select>
      <p role="status">{found.value === 1 ? "1 game" : `${found.value || "No"} games`}</p>
    </div>
  );
}

interface CardText {
  spaced: string;
  /** The text with its spaces removed. `starts` has the offset in it of each word. */
  joined: string;
  starts: number[];
}

function textOn(card: HTMLElement): CardText {
  const parts = [...card.querySelectorAll(".label, h2, .byline, .tags")];
  const spaced = normalised(
    [card.dataset.words, ...parts.map((part) => part.textContent)].join(" "),
  );
  let joined = "";
  const starts = spaced.split(" ").map((word) => (joined += word).length - word.length);
  return { spaced, joined, starts };
}

/** Whether a card's text has a word. "spaceinvaders" matches too, from the start of any word. */
function mentions({ spaced, joined, starts }: CardText, word: string): boolean {
  return spaced.includes(word) || starts.some((start) => joined.startsWith(word, start));
}

/** Removes accents, case and punctuation, so that "pac-man" finds "Pac Man". */
function normalised(text: string): string {
  return text.normalize("NFD").replace(/[\p{M}'’]/gu, "").replace(/[^\p{L}\p{N}]+/gu, " ")
    .toLowerCase();
}
