/**
 * Links to a copy of the page's styles if its style element was blocked. The content security
 * policy allows that element by its hash, so a web host that rewrites the HTML breaks it.
 */
export function restoreBlockedStyles(): void {
  const style = document.querySelector<HTMLStyleElement>("style[data-copy]")!;
  const link = { rel: "stylesheet", href: style.dataset.copy };
  if (!style.sheet) style.after(Object.assign(document.createElement("link"), link));
}
