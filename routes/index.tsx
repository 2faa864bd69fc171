import type { VNode } from "preact";
import { GameCard, type GameCardProps } from "../components/game_card.tsx";
import { Colophon, Masthead, OfflineRow } from "../components/chrome.tsx";
import { MACHINES } from "../emu/machines.ts";
import Finder from "../islands/finder.tsx";
import { hasSeed } from "../player/run/daily.ts";
import { bestName } from "../player/store/records.ts";
import { filtersOf, needsRoms } from "../site/build/filters.ts";
import type { PublishedGame } from "../site/build/publish_game.ts";
import { opensOnItsGame, type Page, type Site } from "../site/build/site.ts";

/** This many posters can be in view as the page opens, so they are not loaded lazily. */
const EAGER_POSTERS = 3;

export function pages(site: Site): Page[] {
  if (opensOnItsGame(site)) return [];
  return [{
    path: "index.html",
    title: `${site.title}: ${site.tagline}`,
    description: site.description,
    styles: ["base", "home", "shelf"],
    body: <Home site={site} />,
  }];
}

export default function Home({ site }: { site: Site }): VNode {
  const filters = site.isLarge ? filtersOf(site.games) : undefined;
  return (
    <div class={filters ? "home large" : "home"}>
      <Masthead site={site} />
      <main>
        <header class="hero">
          <h1>{site.tagline}</h1>
          {filters && <p>{site.description}</p>}
        </header>
        {filters && <OfflineRow site={site} />}
        {filters && <Finder groups={filters.groups} count={site.games.length} />}
        <ul class={filters ? "shelf compact" : "shelf"}>
          {site.games.map((game, index) => (
            <GameCard key={game.slug} {...cardFor(game, index, filters?.matching(game))} />
          ))}
        </ul>
        {!filters && (
          <>
            <p class="about">{site.description}</p>
            <OfflineRow site={site} />
          </>
        )}
        <aside class="invitation">
          <h2>Bring your own</h2>
          <p>Open a CHIP-8 program, a BASIC listing or a disc image, or just sit at the prompt.</p>
          <a class="button" href={site.url("play/")}>Open a file</a>
        </aside>
      </main>
      <Colophon site={site} />
    </div>
  );
}

function cardFor(published: PublishedGame, index: number, filters?: number[]): GameCardProps {
  const { slug, url, file, game, poster: { url: inlineUrl, width, height } } = published;
  const { title, tagline, tags } = file;
  const credits = file.credits.flatMap(({ name, year }) => [name, year]);
  return {
    slug,
    formerIds: published.playing.formerIds,
    url,
    title,
    tagline,
    tags,
    machine: MACHINES[file.machine].spec,
    byline: [file.author, file.year].filter(Boolean).join(" · "),
    poster: index < EAGER_POSTERS
      ? { src: inlineUrl, width, height }
      : { src: published.posterUrl, width, height, loading: "lazy" },
    bestName: bestName(game),
    unit: game.score?.unit,
    hasCourse: hasSeed(game),
    needsRoms: needsRoms(published),
    search: filters && { filters, words: [tagline, ...credits].filter(Boolean).join(" ") },
  };
}
