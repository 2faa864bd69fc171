import { signal } from "@preact/signals";

export const isFullWindow = signal(false);

/** Fills the window by CSS, and also uses the Fullscreen API where there is one (not on an iPhone). */
export function setFullWindow(root: HTMLElement, wanted: boolean): void {
  isFullWindow.value = wanted;
  root.toggleAttribute("data-full", wanted);
  document.documentElement.toggleAttribute("data-covered", wanted);
  // What the player covers must not take the focus.
  for (const covered of document.querySelectorAll<HTMLElement>(".manual, .colophon")) {
    covered.inert = wanted;
  }
  document.onfullscreenchange = () => document.fullscreenElement || setFullWindow(root, false);
  if (wanted) root.requestFullscreen?.({ navigationUI: "hide" }).catch(() => {});
  else if (document.fullscreenElement) document.exitFullscreen();
}
