/** The scripts and styles that pages share. No game changes them, so they are bundled once. */

import { type AppBundle, bundleApp, bundleScript, bundleStyles, coreFor } from "./bundle.ts";
import { closureOf } from "./chunks.ts";
import type { AppFiles } from "../../player/page_data.ts";
import { DISPLAY_FONT } from "./fonts.ts";
import { licencesOf } from "./licences.ts";
import { type Memo, rememberValue } from "./memo.ts";
import { type Output, SHELL } from "./output.ts";
import type { Page } from "./site.ts";

export interface Shell {
  app: AppBundle;
  /** The script of a page with no player. */
  page: string;
  inlineScript: string;
  appStyles: string;
  worklet: string;
  worker: string;
  licences: string;
}

export interface PageScripts {
  script: string;
  preloads: string[];
  following?: AppFiles;
}

export function makeShell(memo: Memo): Promise<Shell> {
  return rememberValue(memo, ["shell"], async () => {
    const sources = new Set([DISPLAY_FONT]);
    const [app, page, inlineScript, worklet, worker, appStyles] = await Promise.all([
      bundleApp(sources),
      bundleScript("islands/entries/page.ts", sources),
      bundleScript("islands/entries/inline.ts", sources),
      bundleScript("player/audio/worklet/speaker.ts", sources),
      bundleScript("site/worker/service_worker.ts", sources),
      bundleStyles(["app"]),
    ]);
    return { app, page, inlineScript, worklet, worker, appStyles, licences: licencesOf(sources) };
  });
}

/** Returns what tells each page its scripts: the player and its machine first, then the rest. */
export function addShell(shell: Shell, output: Output): (page: Page) => PageScripts {
  const { files, entries, outputs } = shell.app;
  for (const [path, bytes] of Object.entries(files)) output.add(path, bytes, SHELL);
  output.add("licences.txt", shell.licences, SHELL);
  const page = output.addAsset("page.js", shell.page, SHELL);
  const styles = output.addAsset("app.css", shell.appStyles, SHELL);
  const worklet = output.addAsset("speaker.js", shell.worklet, SHELL);
  const closure = (...sources: string[]): string[] =>
    closureOf(outputs, sources.map((source) => entries[source])).map((path) => output.url(path));

  return ({ player, machine }) => {
    if (!player) return { script: page, preloads: [] };
    const first = closure("islands/entries/boot.ts", coreFor(machine!, player.isPlain));
    const app = closure(`islands/entries/${player.playing ? "game" : "play"}.ts`);
    const chunks = app.filter((url) => !first.includes(url));
    return {
      script: first[0],
      preloads: first.slice(1),
      following: { core: first[1], script: app[0], chunks, styles, worklet },
    };
  };
}
