/** The header and footer of every page. */

import type { ComponentChildren, VNode } from "preact";
import Install from "../islands/install.tsx";
import Offline from "../islands/offline.tsx";
import { SAVES_QUERY } from "./player/saves_query.ts";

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

/** Says whether the site is saved for offline use. On a game's page, `bundle` is that game's slug. */
export function OfflineRow({ site, bundle }: Props & { bundle?: string }): VNode {
  return <Offline byChoice={site.isLarge} bundle={bundle} savesUrl={savesUrlOf(site)} />;
}

function savesUrlOf(site: Props["site"]): string {
  return site.url("play/") + SAVES_QUERY;
}

export function Colophon({ site, children }: Props & { children?: ComponentChildren }): VNode {
  return (
    <footer class="colophon">
      {children}
      <Install savesUrl={savesUrlOf(site)} />
      <p>
        Made with Inlay. Nothing that you do here leaves your device.{" "}
        <a href={site.url("licences.txt")}>Licences</a>
      </p>
    </footer>
  );
}
