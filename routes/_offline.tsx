import type { VNode } from "preact";
import { ErrorPage } from "../components/error_page.tsx";
import type { Page, Site } from "../site/build/site.ts";
import { OFFLINE_PAGE } from "../site/worker/data.ts";

/** The service worker shows this page, at any address, in place of one that it cannot get. */
export function pages(site: Site): Page[] {
  return [{
    path: OFFLINE_PAGE,
    title: `No connection · ${site.title}`,
    description: "This page has not been saved for offline use.",
    styles: ["base", "home"],
    unlisted: true,
    body: <Offline site={site} />,
  }];
}

export default function Offline({ site }: { site: Site }): VNode {
  return (
    <ErrorPage site={site} heading="No connection">
      <span data-awaits-connection>
        This page has not been saved for offline use. It will open when the connection is back.
      </span>
    </ErrorPage>
  );
}
