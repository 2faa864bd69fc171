/** Connects the manual's static HTML to the running game. */

import { effect } from "@preact/signals";
import { isFullWindow, setFullWindow } from "./video/full_window.ts";
import type { Host } from "./host.ts";
import { notify } from "./notices.ts";
import type { Player } from "./player.ts";
import { pageScroller } from "./pwa/framed.ts";
import { markReadingPlace } from "./reading_place.ts";

/** Marks the passage that applies now, without scrolling, and makes the manual's keys work. */
export function followManual({ player, status, session, autoPause }: Host): void {
  effect(() => {
    const section = document.getElementById(status.cue.value?.section ?? "");
    section?.setAttribute("aria-current", "step");
    return () => section?.removeAttribute("aria-current");
  });
  // The manual quotes settings. Its text is updated on each tick, but a paused game has no ticks.
  session.settings.subscribe(() => status.update());
  player.root.addEventListener("keydown", ({ key, defaultPrevented, target }) => {
    const isUnhandledEscape = key === "Escape" && !defaultPrevented &&
      !(target as Element).closest("dialog");
    if (isUnhandledEscape && isFullWindow.value) setFullWindow(player.root, false);
  });
  const noteWriting = (focused: EventTarget | null): void => {
    const isWriting = (focused as Element | null)?.closest(".editor, .manual textarea");
    document.documentElement.toggleAttribute("data-writing", Boolean(isWriting));
  };
  document.addEventListener("focusin", ({ target }) => noteWriting(target));
  document.addEventListener("focusout", ({ relatedTarget }) => noteWriting(relatedTarget));
  document.addEventListener("click", (event) => {
    const target = event.target as Element;
    const { press, with: modifier } = target.closest<HTMLElement>("[data-press]")?.dataset ?? {};
    if (press) player.input.tap(modifier ? [modifier, press] : [press]);
    // After a pointer click the game gets the focus. A keyboard user stays on the keycap.
    if (press && event.detail > 0) autoPause.offerKeyboard();
    if (isFullWindow.value && target.closest('a[href^="#"]')) setFullWindow(player.root, false);
    jumpBetweenGameAndManual(player, event);
    const situation = target.closest<HTMLAnchorElement>("a.try")?.hash.replace("#try=", "");
    if (!situation || event.metaKey || event.ctrlKey) return;
    event.preventDefault();
    session.trySituation(situation).then(notify, (fault) => player.fail(fault));
    autoPause.notePress();
    autoPause.offerKeyboard();
  });
}

/** Scrolls back to where the user was reading when they last jumped to the player. */
let returnToPlace: (() => void) | undefined;

/**
 * Scrolls to the player and focuses it. On a wide screen the player is always in view, so the page
 * does not scroll.
 */
export function showPlayer(player: Player): void {
  if (player.root.hasAttribute("data-reading")) returnToPlace = markReadingPlace();
  if (player.root.getBoundingClientRect().top < 0) pageScroller().scrollTo(0, 0);
  player.takeFocus();
}

/** Handles the links between the game and the manual, without adding to the browser's history. */
function jumpBetweenGameAndManual(player: Player, event: MouseEvent): void {
  const link = (event.target as Element).closest<HTMLAnchorElement>('[href="#play"], .to-manual');
  if (!link) return;
  event.preventDefault();
  if (link.hash === "#play") return showPlayer(player);
  const manualStart = document.querySelector<HTMLElement>(link.hash)!;
  manualStart.tabIndex = -1;
  manualStart.focus({ preventScroll: true });
  if (returnToPlace) returnToPlace();
  else manualStart.scrollIntoView();
}
