import type { VNode } from "preact";
import { Colophon, Masthead, OfflineRow } from "../components/chrome.tsx";
import { Console, ManualLink } from "../components/console.tsx";
import { Icon } from "../components/icon.tsx";
import { keysOf } from "../components/keyboard.tsx";
import { MAX_FILE_BYTES, megabytes } from "../emu/files/limits.ts";
import { MACHINES } from "../emu/machines.ts";
import FileBar from "../islands/file_bar.tsx";
import Library from "../islands/library.tsx";
import { bareMachine, FIRST_MACHINE } from "../player/library/library.ts";
import { OPEN_SOURCES } from "../player/library/open_link.ts";
import { aspectOf, viewOf } from "../player/video/crop.ts";
import type { Page, Site } from "../site/build/site.ts";

export function pages(site: Site): Page[] {
  const spec = MACHINES[FIRST_MACHINE].spec;
  return [{
    path: "play/index.html",
    title: `Your own files · ${site.title}`,
    description: "Play your own CHIP-8 programs, BASIC listings and CPC or SAM discs, offline.",
    styles: ["base", "console", "pad", "manual", "files_play", "app"],
    ownStyles: `:root{--aspect:${aspectOf(spec, viewOf(spec)).toFixed(4)}}`,
    machine: FIRST_MACHINE,
    fetchSources: OPEN_SOURCES,
    player: { bare: bareMachine(FIRST_MACHINE) },
    body: <Play site={site} />,
  }];
}

export default function Play({ site }: { site: Site }): VNode {
  return (
    <>
      <main class="spread">
        <Console
          label="The machine's screen"
          firstKeys={keysOf(MACHINES[FIRST_MACHINE].spec)}
          bar={<FileBar machine={FIRST_MACHINE} />}
        >
          <a class="home" href={site.url("")} aria-label={`${site.title}: all games`}>
            <Icon name="left" />
          </a>
          <p id="now-playing">Your own files</p>
          <ManualLink to="library" label="Library" />
        </Console>
        <article class="manual" id="manual">
          <Masthead site={site} />
          <header class="cover">
            <p class="label">Discs, listings and ROMs</p>
            <h1>Your own files</h1>
            <p class="tagline">Bring the games that you already have.</p>
          </header>
          <Library />
          <section id="formats">
            <h2>What opens</h2>
            <dl class="credits">
              {Object.values(MACHINES).map(({ spec: { id, name }, opens }) => (
                <div key={id}>
                  <dt>{name}</dt>
                  <dd>{opens}</dd>
                </div>
              ))}
            </dl>
            <p>
              Any of them may be zipped or gzipped, up to{" "}
              {megabytes(MAX_FILE_BYTES).replace(" ", "\u00a0")}.
            </p>
          </section>
        </article>
      </main>
      <Colophon site={site}>
        <OfflineRow site={site} />
      </Colophon>
    </>
  );
}
