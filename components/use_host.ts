import { useLayoutEffect, useState } from "preact/hooks";
import { currentHost } from "../player/current_host.ts";
import type { Host } from "../player/host.ts";

/** Nothing on the first render, which has to match the build's: hydration sets no attributes. */
export function useHost(): Host | undefined {
  const [host, setHost] = useState<Host>();
  useLayoutEffect(() => setHost(currentHost()), []);
  return host;
}
