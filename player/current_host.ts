import type { Host } from "./host.ts";

let current: Host | undefined;

export function setHost(host: Host): void {
  current = host;
}

/** Nothing on a page with no player, or while the build renders one. */
export function currentHost(): Host | undefined {
  return current;
}
