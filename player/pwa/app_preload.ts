/**
 * Starts the app's download. The page holds its links back in a template, so that they do not slow
 * the first frame. They are let go when the first script or the machine has arrived: the other of
 * those then fills the connection while these requests are on their way.
 */
export function preloadApp(): void {
  const links = document.querySelector<HTMLTemplateElement>("#app-files");
  links?.replaceWith(links.content);
}
