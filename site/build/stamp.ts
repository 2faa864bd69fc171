/**
 * Adds a digest of a page to the page. The service worker checks it to recognise the build, even if
 * a web host rewrites the HTML.
 */

import { digest } from "./output.ts";

export function stamped(html: string): string {
  return html.replace("<html", `<html data-build="${digest(html)}"`);
}

export function stampOf(page: Uint8Array): string {
  return new TextDecoder().decode(page).match(/data-build="(\w+)"/)![1];
}
