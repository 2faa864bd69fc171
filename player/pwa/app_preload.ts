/** A page keeps some preload links in templates, so that they do not slow every first frame. */

/**
 * Starts the app's download. This is called as soon as either the first script or the machine's core
 * has arrived, so that the connection is never idle.
 */
export function preloadApp(): void {
  release("#app-files");
}

/** Starts downloading the code that plays a replay, if the address has one. */
export function preloadReplay(): void {
  if (location.hash.includes("replay=")) release("#replay-files");
}

function release(selector: string): void {
  const links = document.querySelector<HTMLTemplateElement>(selector);
  links?.replaceWith(links.content);
}
