import { signal } from "@preact/signals";
import { Library } from "../../player/library/library.ts";
import { useHost } from "../use_host.ts";

type Parts = typeof import("./library_parts.tsx");

let library: Library | undefined;
const parts = signal<Parts | undefined>();

/**
 * Returns the library that the two islands of `play/` share, or `{}` on the first render. Most of
 * its interface is in `parts`, which loads once a machine is running.
 */
export function useLibrary(): { library?: Library; parts?: Parts } {
  const host = useHost();
  if (host && !library) {
    library = new Library(host);
    library.resume().catch((fault) => host.player.fail(fault))
      .then(async () => parts.value = await import("./library_parts.tsx"))
      .catch(console.error);
  }
  return host ? { library, parts: parts.value } : {};
}
