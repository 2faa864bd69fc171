import type { VNode } from "preact";
import { ErrorPage } from "../components/error_page.tsx";
import type { Page, Site } from "../site/build/site.ts";

export function pages(site: Site): Page[] {
  // The 404 page is served at any depth, where a portable build's relative URLs would be wrong.
  if (site.isPortable) return [];
  return [{
    path: "404.html",
    title: `Page not found · ${site.title}`,
    description: "There is no page at this address.",
    styles: ["base", "home"],
    unlisted: true,
    body: <NotFound site={site} />,
  }];
}

export default function NotFound({ site }: { site: Site }): VNode {
  return (
    <ErrorPage site={site} heading="Page not found">There is no page at this address.</ErrorPage>
  );
}
