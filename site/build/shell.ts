/** The scripts and styles that pages share. No game changes them, so they are bundled once. */

import type { AppFiles } from "../../player/page_data.ts";
import { bundleChunks, bundleScript, bundleStyles, type Chunk } from "./bundle.ts";
import { closureOf } from "./chunk_groups.ts";
import { DISPLAY_FONT } from "./fonts.ts";
import { licencesOf } from "./licences.ts";
import { type Memo, rememberValue } from "./memo.ts";
import { ON_DEMAND, type Output, SHELL } from "./output.ts";
import type { Page } from "./site.ts";
import {
  BOOT,
  GAME_APP,
  PAGE,
  PAGE_ENTRIES,
  PLAY_APP,
  PLAYER_ENTRIES,
  STARTERS,
  startModules,
} from "./start_modules.ts";

/**
 * This module's tables of encodings are larger than the rest of the site. So it is saved for
 * offline use only on a device that has opened `play/`.
 */
const TEXT_DECODER = "emu/files/decode_text.ts";

export interface Shell {
  chunks: Chunk[];
  /** The scripts of a page with no player. */
  pageChunks: Chunk[];
  inlineScript: string;
  laterStyles: string;
  worklet: string;
  worker: string;
  licences: string;
}

/** The URLs of a page's scripts. */
export interface PageScripts {
  script: string;
  /** Every module that the page needs at once. The machine's core comes first. */
  preloads: string[];
  /** The modules that the app needs in addition to `preloads`. */
  appPreloads: string[];
  /** The modules that a link with a replay needs in addition to `preloads`. */
  replayPreloads: string[];
  app?: AppFiles;
}

export function makeShell(memo: Memo): Promise<Shell> {
  return rememberValue(memo, ["shell"], async () => {
    const sources = new Set([DISPLAY_FONT]);
    const [chunks, pageChunks, inlineScript, worklet, worker, laterStyles] = await Promise.all(
      [
        bundleChunks(PLAYER_ENTRIES, sources),
        bundleChunks(PAGE_ENTRIES, sources),
        bundleScript("islands/entries/inline.ts", sources),
        bundleScript("player/audio/worklet/speaker.ts", sources),
        bundleScript("site/worker/service_worker.ts", sources),
        bundleStyles(["later"]),
      ],
    );
    const licences = licencesOf(sources);
    return { chunks, pageChunks, inlineScript, laterStyles, worklet, worker, licences };
  });
}

/** Adds the shared files to the site, and returns a function that gives each page its scripts. */
export function addShell(shell: Shell, output: Output): (page: Page) => PageScripts {
  const all = [...shell.chunks, ...shell.pageChunks];
  const byPath = new Map(all.map((chunk) => [chunk.path, chunk]));
  for (const { path, code, sources } of all) {
    output.add(path, code, sources.includes(TEXT_DECODER) ? ON_DEMAND : SHELL);
  }
  output.add("licences.txt", shell.licences, SHELL);
  const shared = {
    laterStyles: output.addAsset("later.css", shell.laterStyles, SHELL),
    worklet: output.addAsset("speaker.js", shell.worklet, SHELL),
  };
  // This finds the file that holds a module's code. For a shared module, that differs from its
  // entry point, which is a small file that only re-exports it.
  const chunkWith = (source: string): Chunk => all.find(({ sources }) => sources.includes(source))!;
  const fileWith = (source: string): string => output.url(chunkWith(source).path);
  const entryPath = (source: string): string => all.find(({ entry }) => entry === source)!.path;
  const urlsFor = (sources: string[]): string[] =>
    [...closureOf(sources.map(entryPath), (path) => byPath.get(path)!.imports)]
      .map((path) => output.url(path));

  return ({ player, machine }) => {
    const first = chunkWith(player ? BOOT : PAGE);
    const [script, ...imports] = [first.path, ...first.imports].map((path) => output.url(path));
    if (!player) {
      return { script, preloads: [script, ...imports], appPreloads: [], replayPreloads: [] };
    }
    const [core, ...others] = startModules(machine!, player);
    const preloads = [
      ...new Set([fileWith(core), script, ...imports, ...urlsFor([core, ...others])]),
    ];
    const app = urlsFor([player.playing ? GAME_APP : PLAY_APP]);
    return {
      script,
      preloads,
      appPreloads: app.filter((url) => !preloads.includes(url)),
      replayPreloads: urlsFor([STARTERS.replay]).filter((url) => !preloads.includes(url)),
      app: {
        ...shared,
        core: output.url(entryPath(core)),
        script: app[0],
        alsoSaved: player.playing ? undefined : [fileWith(TEXT_DECODER)],
      },
    };
  };
}
