import type { Host } from "./host.ts";

let current: Host | undefined;

export function setHost(host: Host): void {
  current = host;
}

/** Returns undefined on a page with no player, and while the build renders a page. */
export function currentHost(): Host | undefined {
  return current;
}
