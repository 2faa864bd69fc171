import { Library } from "../../player/library/library.ts";
import { useHost } from "../use_host.ts";

let library: Library | undefined;

/** The library of `play/`, which its two islands share. Nothing on the first render. */
export function useLibrary(): Library | undefined {
  const host = useHost();
  if (host && !library) {
    library = new Library(host);
    library.resume().catch((fault) => host.player.fail(fault));
  }
  return host && library;
}
