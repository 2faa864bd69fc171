/** The generator: game folders in, a static site out. */

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { renderToString } from "preact-render-to-string";
import * as v from "valibot";
import App from "../routes/_app.tsx";
import { ROUTES } from "../routes/manifest.ts";
import { addLicences, addManifest, addServiceWorker } from "./app_files.ts";
import { cssColour } from "./artwork.ts";
import { type AppScripts, bundleApp, bundleBoot, bundleScript, bundleStyles } from "./bundle.ts";
import { displayFontFace } from "./fonts.ts";
import { findGames, loadGame } from "./games.ts";
import { readJson } from "./json_file.ts";
import { digest, Output, SHELL } from "./output.ts";
import { type PublishedGame, publishGame } from "./publish_game.ts";
import { renderBody } from "./render.tsx";
import { ownPath } from "./root.ts";
import { type SiteFile, siteSchema } from "./schema.ts";
import { type Page, type Site, SMALL_COLLECTION } from "./site.ts";
import { ACCENTS, type Accents, CHASSIS, legibleOn, PAPER } from "./theme.ts";

export interface BuildOptions {
  gamesDir: string;
  /** With both slashes. */
  base: string;
  /** With no slash. */
  origin: string;
  progress?(done: number, total: number): void;
}

/** What every page shares. */
interface Shared {
  app: AppScripts;
  appStyles: string;
  worklet: string;
  worker: string;
  fontFace: string;
}

export async function buildSite(
  { gamesDir, base, origin, progress }: BuildOptions,
): Promise<Output> {
  const output = new Output(base);
  const sitePath = join(gamesDir, "site.json");
  const file = existsSync(sitePath) ? readJson(sitePath, siteSchema) : v.parse(siteSchema, {});
  const accents = accentsOf(file);
  const folders = findGames(gamesDir);

  // The bundler has its own process, and works while the games are run.
  const sharing = makeShared(output);
  sharing.catch(() => {});
  const games: PublishedGame[] = [];
  for (const dir of folders) {
    games.push(await publishGame(await loadGame(dir), output, accents));
    progress?.(games.length, folders.length);
  }
  const rank = ({ slug }: PublishedGame): number => file.order.indexOf(slug) >>> 0;
  games.sort((a, b) => rank(a) - rank(b));
  const isLarge = games.length > SMALL_COLLECTION;
  const site: Site = { ...file, games, isLarge, origin, url: (path) => output.url(path) };

  const shared = await sharing;
  const build = digest([...output.files.keys()].sort().join());
  const addPage = pageWriter(site, shared, accents, build, output);
  await Promise.all(ROUTES.flatMap((route) => route.pages(site)).map(addPage));
  for (const name of readdirSync(ownPath("static"))) {
    output.add(name, readFileSync(ownPath("static", name)));
  }
  addLicences(output);
  addManifest(site, accents, output);
  addServiceWorker(shared.worker, site, build, output);
  return output;
}

async function makeShared(output: Output): Promise<Shared> {
  const [app, appStyles, worklet, worker, fontFace] = await Promise.all([
    bundleApp(output),
    bundleStyles(["app"]).then((css) => output.addAsset("app.css", css, SHELL)),
    bundleScript("player/worklet/speaker.ts").then((js) =>
      output.addAsset("speaker.js", js, SHELL)
    ),
    bundleScript("site/worker/service_worker.ts"),
    displayFontFace(),
  ]);
  return { app, appStyles, worklet, worker, fontFace };
}

function pageWriter(
  site: Site,
  shared: Shared,
  accents: Accents,
  build: string,
  output: Output,
): (page: Page) => Promise<void> {
  const { app } = shared;
  const theme = shared.fontFace + accentRules(accents);
  const stylesFor = once((names) => bundleStyles(names.split(" ")));
  const bootFor = once(async (core) =>
    output.addAsset("boot.js", await bundleBoot(core || undefined), SHELL)
  );
  return async (page) => {
    const { html, islands } = renderBody(page.body);
    const entry = `islands/entries/${page.player ? "app" : "page"}.ts`;
    const [styles, script] = await Promise.all([
      stylesFor(page.styles.join(" ")),
      page.player ? bootFor(page.player.core ?? "") : app.url(entry),
    ]);
    const chunks = app.closure([entry, ...islands.map((name) => `islands/${name}.tsx`)]);
    const data = {
      base: output.base,
      app: { script: app.url(entry), chunks, styles: shared.appStyles, worklet: shared.worklet },
      playing: page.player?.playing,
    };
    const css = theme + styles + (page.ownStyles ?? "");
    const document = renderToString(<App {...{ site, page, html, css, script, data, build }} />);
    output.add(page.path, `<!doctype html>${document}`, page.bundle ?? SHELL);
  };
}

function accentsOf({ colours }: SiteFile): Accents {
  const chosen = (name: keyof Accents): number => {
    const colour = colours[name] ?? colours.site;
    return colour ? parseInt(colour.slice(1), 16) : ACCENTS[name];
  };
  return { site: chosen("site"), vip: chosen("vip"), cpc: chosen("cpc"), sam: chosen("sam") };
}

function accentRules(accents: Accents): string {
  const grounds = `:root{--chassis:${cssColour(CHASSIS)};--cream:${cssColour(PAPER)}}`;
  return grounds +
    Object.entries(accents).map(([name, accent]) =>
      `${name === "site" ? ":root" : `[data-machine=${name}]`}{--accent:${cssColour(accent)};` +
      `--deep:${cssColour(legibleOn(PAPER, accent))};--bright:${
        cssColour(legibleOn(CHASSIS, accent))
      }}`
    ).join("");
}

function once<Result>(make: (key: string) => Result): (key: string) => Result {
  const made = new Map<string, Result>();
  return (key) => made.get(key) ?? made.set(key, make(key)).get(key)!;
}
