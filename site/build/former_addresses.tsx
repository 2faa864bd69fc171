/**
 * Keeps a renamed game's links working, by putting a forwarding page at each of its former
 * addresses.
 */

import { join } from "node:path";
import type { VNode } from "preact";
import { renderToString } from "preact-render-to-string";
import { fieldError } from "../../emu/errors.ts";
import { fileKey } from "../folder/slugs.ts";
import type { Output } from "./output.ts";
import { policyFor } from "./policy.ts";
import type { PublishedGame } from "./publish_game.ts";
import { stamped } from "./stamp.ts";

/**
 * A script does the forwarding, since a static site cannot send an HTTP redirect and a meta refresh
 * would lose the link's fragment.
 */
const FORWARD = "location.replace(document.links[0].href+location.search+location.hash)";
const STYLES = ":root{color-scheme:light dark;font-family:system-ui}";

/**
 * Throws if two games claim the same address, since their links and their saves would get mixed up.
 */
export function checkFormerAddresses(games: PublishedGame[]): void {
  const claims = new Map(games.map((game) => [fileKey(game.slug), game]));
  for (const game of games) {
    game.playing.formerIds?.forEach((former, index) => {
      const fault = (reason: string): Error =>
        fieldError(join(game.dir, "game.json"), `formerly.${index}`, `games/${former}/ ${reason}`);
      const holder = claims.get(fileKey(former)) ?? game;
      if (former === game.slug) throw fault("is this game's present address");
      if (holder !== game) throw fault(`belongs to ${holder.dir}`);
      claims.set(fileKey(former), game);
    });
  }
}

export function addForwardingPages(
  { slug, dir, file, playing }: PublishedGame,
  output: Output,
  warn?: (message: string) => void,
): void {
  const taken = new Set([fileKey(slug)]);
  for (const former of new Set(playing.formerIds)) {
    if (taken.has(fileKey(former))) {
      warn?.(
        `${join(dir, "game.json")}: formerly: saves follow from games/${former}/ but links do ` +
          "not, because some systems cannot hold two folders whose names differ only in case",
      );
      continue;
    }
    taken.add(fileKey(former));
    for (const page of ["index.html", "embed/index.html"]) {
      const path = `games/${former}/${page}`;
      const html = renderToString(
        <Forwarding title={file.title} url={output.url(`games/${slug}/${page}`)} />,
      );
      output.add(path, stamped(`<!doctype html>${output.relocate(html, path)}`), slug);
    }
  }
}

function Forwarding({ title, url }: { title: string; url: string }): VNode {
  return (
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content={policyFor(STYLES, FORWARD)} />
        <meta name="viewport" content="width=device-width,initial-scale=1" />
        <title>{title}</title>
        <style dangerouslySetInnerHTML={{ __html: STYLES }} />
        <link rel="canonical" href={url} />
        <noscript>
          <meta http-equiv="refresh" content={`0;url=${url}`} />
        </noscript>
      </head>
      <body>
        <main>
          <a href={url}>{title}</a> has moved.
        </main>
        <script dangerouslySetInnerHTML={{ __html: FORWARD }} />
      </body>
    </html>
  );
}
