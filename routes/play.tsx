import type { VNode } from "preact";
import { Colophon, Masthead } from "../components/chrome.tsx";
import { Console } from "../components/console.tsx";
import type { Page, Site } from "../site/site.ts";

export function pages(site: Site): Page[] {
  return [{
    path: "play/index.html",
    title: `Your own files · ${site.title}`,
    description: "Play your own CHIP-8 programs, BASIC listings and CPC or SAM discs, offline.",
    styles: ["base", "console", "pad", "manual"],
    machine: "cpc",
    player: {},
    body: <Play site={site} />,
  }];
}

export default function Play({ site }: { site: Site }): VNode {
  return (
    <>
      <main class="spread">
        <Console label="The machine's screen" machine="cpc" />
        <article class="manual" id="manual">
          <Masthead site={site} />
          <h1>Your own files</h1>
        </article>
      </main>
      <Colophon site={site} />
    </>
  );
}
