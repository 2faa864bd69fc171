/**
 * This folder fills in the home page's game cards from what this device has stored. Their markup is
 * in components/game_card.tsx.
 */

import { dayReport } from "../links/day_report.ts";
import { share } from "../links/share.ts";
import { msUntilTomorrow, today } from "../run/daily.ts";
import { gameOf } from "../store/keys.ts";
import type { Store } from "../store/store.ts";
import { openGame } from "../store/open_game.ts";
import { NOTHING_STORED } from "../store/stored_game.ts";
import { favouritesIn, playedTimes, setFavourite } from "../store/visits.ts";
import { type Progress, progressIn } from "./progress.ts";

/** The progress on each card is cached, because the share sheet must open during the tap itself. */
const shownProgress = new WeakMap<HTMLElement, Progress>();

export async function fillInShelf(shelf: HTMLElement, store: Store): Promise<void> {
  const cards = [...shelf.querySelectorAll<HTMLElement>(".cassette")];
  let midnight: ReturnType<typeof setTimeout> | undefined;
  const refresh = (): Promise<void> => {
    clearTimeout(midnight);
    midnight = setTimeout(refresh, msUntilTomorrow());
    return showCards(cards, store);
  };
  // An installed app stays open overnight, and a game may be played in another tab.
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  // The midnight timer is late if the device has slept, so each press checks the date too.
  shelf.addEventListener("pointerdown", () => cards.forEach(pointAtToday));
  shelf.addEventListener("click", ({ target }) => {
    const button = (target as Element).closest("button");
    const card = button?.closest<HTMLElement>(".cassette");
    if (!button || !card) return;
    if (!button.matches(".star")) return void shareCourse(card);
    setFavourite(store, card.dataset.game!, !card.hasAttribute("data-favourite"));
    showStar(card, favouritesIn(store));
  });

  await refresh();
  // The cards are reordered only while still hidden, so that none moves from under a finger.
  if (shelf.classList.contains("compact")) shelf.prepend(...usersOwnFirst(cards, store));
  shelf.toggleAttribute("data-arranged", true);
}

/** Returns the favourites and then the other played games, each with the latest played first. */
function usersOwnFirst(cards: HTMLElement[], store: Store): HTMLElement[] {
  const played = playedTimes(store);
  const starOf = (card: HTMLElement): number => Number(card.hasAttribute("data-favourite"));
  const timeOf = (card: HTMLElement): number => played.get(card.dataset.game!) ?? 0;
  return cards.filter((card) => card.matches("[data-favourite], [data-played]"))
    .sort((a, b) => starOf(b) - starOf(a) || timeOf(b) - timeOf(a));
}

async function showCards(cards: HTMLElement[], store: Store): Promise<void> {
  // `openGame` lists every key, which is slow in a large collection, so unplayed games skip it.
  const keys = [...store.local.keys(), ...await store.database.keys().catch(() => [])];
  const begun = new Set([...keys.map(gameOf), ...favouritesIn(store)]);
  await Promise.all(cards.map(async (card) => {
    const { game: id = "", formerIds: former, best } = card.dataset;
    const formerIds = former?.split(" ") ?? [];
    const isBegun = [id, ...formerIds].some((each) => begun.has(each));
    const stored = isBegun ? await openGame(store, { id, formerIds }) : NOTHING_STORED;
    showProgress(card, await progressIn(stored, best, today()));
  }));
  const [favourites, played] = [favouritesIn(store), playedTimes(store)];
  for (const card of cards) {
    showStar(card, favourites);
    if (played.has(card.dataset.game!)) card.toggleAttribute("data-played", true);
  }
}

function showStar(card: HTMLElement, favourites: Set<string>): void {
  const isOn = card.toggleAttribute("data-favourite", favourites.has(card.dataset.game!));
  card.querySelector(".star")?.setAttribute("aria-pressed", String(isOn));
}

function showProgress(card: HTMLElement, progress: Progress): void {
  const { continueLink, best, todaysScore, todaysLink, streak } = progress;
  const canContinue = continueLink !== undefined;
  shownProgress.set(card, progress);
  card.toggleAttribute("data-played", canContinue || best > 0);
  card.querySelector<HTMLAnchorElement>("h2 a")!.hash = continueLink ?? "";
  // A card in the compact grid has no room for a button, and shows a badge instead.
  const button = card.querySelector(".go");
  if (button) button.textContent = canContinue ? "Continue" : "Play";
  card.querySelector(".badges")!.replaceChildren(
    ...canContinue && !button ? [badge("b", "Continue")] : [],
    ...best > 0 ? [badge("span", `Best ${best.toLocaleString("en")}`)] : [],
  );

  const course = card.querySelector<HTMLAnchorElement>(".daily a");
  if (!course) return;
  card.toggleAttribute("data-scored-today", todaysScore !== undefined);
  course.hash = todaysLink ?? `day=${today()}`;
  course.querySelector("small")!.textContent = [
    todaysLink && "In progress",
    todaysScore?.toLocaleString("en"),
    streak > 0 && `${streak}-day streak`,
  ].filter(Boolean).join(" · ") || "Not played yet";
}

function badge(tag: string, textContent: string): HTMLElement {
  return Object.assign(document.createElement(tag), { textContent });
}

function pointAtToday(card: HTMLElement): void {
  const course = card.querySelector<HTMLAnchorElement>(".daily a");
  const shown = shownProgress.get(card);
  if (!course || !shown || course.hash.includes(`day=${today()}`)) return;
  showProgress(card, { ...shown, todaysLink: undefined, todaysScore: undefined });
}

async function shareCourse(card: HTMLElement): Promise<void> {
  pointAtToday(card);
  const course = card.querySelector<HTMLAnchorElement>(".daily a")!;
  const title = card.querySelector("h2")!.textContent!;
  const { todaysScore: score, streak = 0 } = shownProgress.get(card) ?? {};
  const text = dayReport({ title, day: today(), score, unit: card.dataset.unit, streak });
  const url = new URL(`#day=${today()}`, course.href).href;
  const outcome = await share({ title, text, url });
  if (outcome === "shared") return;
  course.querySelector("small")!.textContent = outcome === "copied"
    ? "Link copied"
    : "Could not copy";
}
