/** The top and bottom of every page. */

import type { VNode } from "preact";
import Offline from "../islands/offline.tsx";

interface Props {
  site: { title: string; url(path: string): string; isLarge: boolean };
}

export function Masthead({ site }: Props): VNode {
  return (
    <nav class="masthead" aria-label="Site">
      <a class="wordmark" href={site.url("")}>{site.title}</a>
      <a href={site.url("play/")}>Your own files</a>
    </nav>
  );
}

/** `bundle` is the game whose page this is. */
export function Colophon({ site, bundle }: Props & { bundle?: string }): VNode {
  return (
    <footer class="colophon">
      <Offline byChoice={site.isLarge} bundle={bundle} />
      <p>
        Made with Inlay. Nothing that you do here leaves your device.{" "}
        <a href={site.url("licences.txt")}>Licences</a>
      </p>
    </footer>
  );
}
