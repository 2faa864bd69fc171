import { signal } from "@preact/signals";
import { notify } from "../notices.ts";

export const isFullWindow = signal(false);

const UPRIGHT_PHONE = "(orientation: portrait) and (max-width: 519px) and (pointer: coarse)";

/** Fills the window by CSS, and also uses the Fullscreen API where there is one (not on an iPhone). */
export async function setFullWindow(root: HTMLElement, wanted: boolean): Promise<void> {
  isFullWindow.value = wanted;
  root.toggleAttribute("data-full", wanted);
  document.documentElement.toggleAttribute("data-covered", wanted);
  // The parts of the page that the player covers are made inert, so that they cannot take the
  // focus.
  for (const covered of document.querySelectorAll<HTMLElement>(".manual, .colophon")) {
    covered.inert = wanted;
  }
  document.onfullscreenchange = () => document.fullscreenElement || setFullWindow(root, false);
  if (wanted) await root.requestFullscreen?.({ navigationUI: "hide" }).catch(() => {});
  else if (document.fullscreenElement) document.exitFullscreen();
}

/**
 * Turns an upright phone's display to landscape. The picture already fills the phone's width, so
 * only turning makes it larger. The browser undoes this by itself when it leaves full screen.
 */
export async function turnPhoneSideways(): Promise<void> {
  if (!matchMedia(UPRIGHT_PHONE).matches) return;
  try {
    await screen.orientation.lock("landscape");
  } catch {
    notify({ text: "Turn the phone on its side for a larger picture.", brief: true });
  }
}
