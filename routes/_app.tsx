import type { VNode } from "preact";
import type { PageData } from "../player/page_data.ts";
import { cssColour } from "../site/build/artwork.ts";
import { policyFor } from "../site/build/policy.ts";
import type { PageScripts } from "../site/build/shell.ts";
import type { Page, Site } from "../site/build/site.ts";
import { CHASSIS } from "../site/build/theme.ts";

export interface AppProps {
  site: Site;
  page: Page;
  /** The route's markup, already rendered, since the head's font depends on the headings in it. */
  html: string;
  css: string;
  /** The URL of a copy of `css`, which is used if a web host has altered the styles in the page. */
  cssCopy: string;
  scripts: PageScripts;
  inlineScript: string;
  data: PageData;
}

export default function App(
  { site, page, html, css, cssCopy, scripts, inlineScript, data }: AppProps,
): VNode {
  const address = site.origin + site.url(page.path);
  const card = page.card ?? site.games[0].card;
  const { script, preloads, appPreloads, replayPreloads, app } = scripts;
  const { packed, game } = data.playing ?? {};
  const binaries = [packed?.url ?? [], game?.firmware && data.roms?.[game.machine] || []].flat();
  const json = JSON.stringify(data).replaceAll("<", "\\u003c");
  return (
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        {/* These come first, so that the page's first packet starts the downloads. */}
        {preloads.map((href, at) => (
          <link
            key={href}
            rel="modulepreload"
            id={app && !at ? "page-core" : undefined}
            href={href}
          />
        ))}
        {binaries.map((href) => (
          <link key={href} rel="preload" as="fetch" href={href} crossorigin="anonymous" />
        ))}
        <meta
          http-equiv="Content-Security-Policy"
          content={policyFor(css, inlineScript, page.fetchSources)}
        />
        <meta name="viewport" content="width=device-width,initial-scale=1,viewport-fit=cover" />
        <title>{page.title}</title>
        {data.playing && (
          <template id="replay-files">
            {replayPreloads.map((href) => <link key={href} rel="modulepreload" href={href} />)}
          </template>
        )}
        <script dangerouslySetInnerHTML={{ __html: inlineScript }} />
        <script type="module" id="page-script" src={script} />
        {app && (
          <template id="app-files">
            {appPreloads.map((href) => (
              <link key={href} rel="modulepreload" href={href} fetchpriority="low" />
            ))}
          </template>
        )}
        <style data-copy={cssCopy} dangerouslySetInnerHTML={{ __html: css }} />
        <noscript>
          <link rel="stylesheet" href={cssCopy} />
        </noscript>
        <meta name="description" content={page.description} />
        <meta name="theme-color" content={cssColour(CHASSIS)} />
        {page.unlisted && <meta name="robots" content="noindex" />}
        {site.origin && !page.unlisted && <link rel="canonical" href={address} />}
        {site.origin && <meta property="og:url" content={address} />}
        <meta property="og:type" content="website" />
        <meta property="og:title" content={page.title} />
        <meta property="og:description" content={page.description} />
        {card && (
          <>
            <meta property="og:image" content={site.origin + card.url} />
            <meta property="og:image:width" content={String(card.width)} />
            <meta property="og:image:height" content={String(card.height)} />
            <meta name="twitter:card" content="summary_large_image" />
          </>
        )}
        <link rel="manifest" href={site.url("manifest.webmanifest")} />
        <link rel="icon" href={site.url("icons/icon.svg")} />
        <link rel="apple-touch-icon" href={site.url("icons/apple.png")} />
        <script type="application/json" id="page-data" dangerouslySetInnerHTML={{ __html: json }} />
      </head>
      <body data-machine={page.machine} dangerouslySetInnerHTML={{ __html: html }} />
    </html>
  );
}
