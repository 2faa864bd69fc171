import { useLayoutEffect, useState } from "preact/hooks";
import { currentHost } from "../player/current_host.ts";
import type { Host } from "../player/host.ts";

/** Returns undefined on the first render, which must match the built HTML to be hydrated. */
export function useHost(): Host | undefined {
  const [host, setHost] = useState<Host>();
  useLayoutEffect(() => setHost(currentHost()), []);
  return host;
}
