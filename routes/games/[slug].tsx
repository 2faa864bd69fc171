import type { VNode } from "preact";
import { Colophon, Masthead, OfflineRow } from "../../components/chrome.tsx";
import { Console, type ConsoleProps, ManualLink } from "../../components/console.tsx";
import { Embed } from "../../components/embed.tsx";
import { Icon } from "../../components/icon.tsx";
import { keysOf } from "../../components/keyboard.tsx";
import { MACHINES } from "../../emu/machines.ts";
import Original from "../../islands/original.tsx";
import Source from "../../islands/source.tsx";
import type { PublishedGame } from "../../site/build/publish_game.ts";
import { opensOnItsGame, type Page, type Site } from "../../site/build/site.ts";

interface Props {
  site: Site;
  game: PublishedGame;
}

/** Each game has its page, and the player alone for embedding. */
export function pages(site: Site): Page[] {
  return site.games.flatMap((game) => {
    const { slug, file, playing } = game;
    const spec = MACHINES[file.machine].spec;
    const aspect = `:root{--aspect:${game.aspect.toFixed(4)}}`;
    const shared = {
      title: `${file.title} · ${spec.name} · ${site.title}`,
      description: file.description ?? file.tagline ??
        `Read about ${file.title} and play it on the ${spec.name}.`,
      machine: spec.id,
      card: game.card,
      player: { playing, isPlain: game.isPlain },
      bundle: slug,
    };
    const page = {
      ...shared,
      path: `games/${slug}/index.html`,
      styles: ["base", "console", "pad", "manual", "app"],
      ownStyles: aspect + game.styles,
      body: <GamePage {...{ site, game }} />,
    };
    const front = opensOnItsGame(site) ? [{ ...page, path: "index.html" }] : [];
    return [page, ...front, {
      ...shared,
      path: `games/${slug}/embed/index.html`,
      styles: ["base", "console", "pad", "manual", "embed", "app"],
      ownStyles: aspect,
      unlisted: true,
      body: (
        <Embed
          title={file.title}
          tagline={file.tagline}
          player={{ ...consoleFor(game), poster: game.poster, pageUrl: game.url }}
          manual={game.manual}
          quoted={game.game.cues.flatMap(({ section }) => section ?? [])}
        />
      ),
    }];
  });
}

export default function GamePage({ site, game }: Props): VNode {
  const { file, headings } = game;
  // In a large collection the reader chooses what to save, so the row goes where it is seen.
  const offlineRow = <OfflineRow site={site} bundle={game.slug} />;
  return (
    <>
      <main class="spread">
        <Console {...consoleFor(game)}>
          <a class="home" href={site.url("")} aria-label={`${site.title}: all games`}>
            <Icon name="left" />
          </a>
          <p>{file.title}</p>
          <ManualLink to="manual" label="Manual" />
        </Console>
        <article class="manual" id="manual">
          <Masthead site={site} />
          <header class="cover">
            <p class="label">
              {[MACHINES[file.machine].spec.name, file.author, file.year].filter(Boolean).join(
                " · ",
              )}
            </p>
            <h1>{file.title}</h1>
            <p class="tagline">{file.tagline}</p>
          </header>
          {site.isLarge && offlineRow}
          {headings.length > 2 && (
            <nav class="contents" aria-label="Contents">
              {headings.filter(({ level }) => level === 2).map(({ id, text }) => (
                <a key={id} href={`#${id}`}>{text}</a>
              ))}
            </nav>
          )}
          {game.manual}
          <BackCover game={game} />
        </article>
      </main>
      <Colophon site={site}>{!site.isLarge && offlineRow}</Colophon>
    </>
  );
}

function BackCover({ game }: { game: PublishedGame }): VNode {
  const { file, downloads } = game;
  return (
    <section id="back-cover">
      {game.playing.sourceUrl && <Source url={game.playing.sourceUrl} />}
      {downloads.length > 0 && <h2>Downloads</h2>}
      <p class="downloads">
        {downloads.map(({ file, url, label }) => (
          <a key={file} class="button" href={url} download={file}>
            {label} <small>{file}</small>
          </a>
        ))}
      </p>
      <Original />
      {(file.credits.length > 0 || file.notice) && <h2>Credits</h2>}
      {file.credits.length > 0 && (
        <dl class="credits">
          {file.credits.map(({ role, name, year, url }) => (
            <div key={role + name}>
              <dt>{role}</dt>
              <dd>{url ? <a href={url}>{name}</a> : name}{year && `, ${year}`}</dd>
            </div>
          ))}
        </dl>
      )}
      {file.notice && <p>{file.notice}</p>}
    </section>
  );
}

function consoleFor(published: PublishedGame): ConsoleProps {
  const { file, game, poster } = published;
  const firstPad = Object.values(game.pads).at(0);
  return {
    label: `${file.title} on the ${MACHINES[file.machine].spec.name}`,
    poster,
    firstPad,
    firstKeys: firstPad ? undefined : keysOf(MACHINES[file.machine].spec),
    isFlanked: Object.values(game.pads).some((pad) => pad.directions && pad.buttons.length > 0),
    pageUrl: published.url,
  };
}
