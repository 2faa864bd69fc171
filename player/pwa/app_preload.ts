/**
 * Starts the app's download. The page keeps the app's preload links in a template, so that they do
 * not slow the first frame. This is called as soon as either the first script or the machine's core
 * has arrived, so that the connection is never idle.
 */
export function preloadApp(): void {
  const links = document.querySelector<HTMLTemplateElement>("#app-files");
  links?.replaceWith(links.content);
}
