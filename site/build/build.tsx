/**
 * This folder is the static site generator. `buildSite`, in this file, turns a folder of games into
 * a site that is held in memory, and write_output.ts writes it.
 */

import { readdirSync, readFileSync } from "node:fs";
import { renderToString } from "preact-render-to-string";
import App from "../../routes/_app.tsx";
import { ROUTES } from "../../routes/manifest.ts";
import { accentRules, accentsOf } from "./accents.ts";
import { addManifest, addServiceWorker, addZip } from "./app_files.ts";
import { bundleStyles } from "./bundle.ts";
import { type CollectionOptions, publishCollection } from "./collection.ts";
import { DISPLAY_FONT, displayFontFace, inlineDisplayFont, rareCapitalsIn } from "./fonts.ts";
import { addForwardingPages, checkFormerAddresses } from "./former_addresses.tsx";
import type { GameFolder } from "../folder/games.ts";
import { jsonSchemaOf } from "../folder/json_schema.ts";
import { type Memo, NO_MEMO, rememberValue } from "./memo.ts";
import { once } from "./once.ts";
import { Output, SHELL } from "./output.ts";
import { renderBody } from "./render.tsx";
import { ownPath } from "../root.ts";
import { readSiteFile } from "../folder/site_file.ts";
import { addShell, makeShell, type Shell } from "./shell.ts";
import { type Page, type Site, SMALL_COLLECTION } from "./site.ts";
import { addSiteRoms } from "./site_roms.ts";
import { stamped } from "./stamp.ts";
import type { Accents } from "./theme.ts";

export interface BuildOptions extends CollectionOptions {
  /** The site's path, with a leading and a trailing slash, or `PORTABLE`. */
  base: string;
  /** Where the site will be served, with no trailing slash. It is empty if that is not known. */
  origin: string;
  /** If this is set, the build appends to it each game that it publishes. */
  published?: GameFolder[];
  /** The cache for results that no game affects, such as the bundled scripts. */
  ownMemo?: Memo;
}

export async function buildSite(options: BuildOptions): Promise<Output> {
  const { gamesDir, base, origin, ownMemo = NO_MEMO } = options;
  const output = new Output(base);
  const file = readSiteFile(gamesDir);
  const accents = accentsOf(file);

  // The bundler has its own threads, and works while the games are run.
  const bundling = makeShell(ownMemo);
  bundling.catch(() => {});
  const roms = await addSiteRoms(gamesDir, output);
  const games = await publishCollection(options, file.order, accents, output);
  checkFormerAddresses(games);
  options.published?.push(...games);
  const isLarge = games.length > SMALL_COLLECTION;
  const site: Site = {
    ...file,
    games,
    romUrls: roms,
    isLarge,
    isPortable: output.isPortable,
    origin,
    url: (path) => output.url(path),
  };

  const shell = await bundling;
  const addPage = pageWriter(site, shell, accents, output, ownMemo);
  await Promise.all(ROUTES.flatMap((route) => route.pages(site)).map(addPage));
  for (const game of games) addForwardingPages(game, output, options.warn);
  for (const name of readdirSync(ownPath("static")).filter((name) => name !== "styles")) {
    output.add(name, readFileSync(ownPath("static", name)));
  }
  output.add("game.schema.json", jsonSchemaOf("game"));
  output.add("site.schema.json", jsonSchemaOf("site"));
  addManifest(site, accents, output);
  addServiceWorker(shell.worker, site, output);
  if (output.isPortable) addZip(output, options.warn);
  return output;
}

function pageWriter(
  site: Site,
  shell: Shell,
  accents: Accents,
  output: Output,
  memo: Memo,
): (page: Page) => Promise<void> {
  const { inlineScript } = shell;
  const scriptsOf = addShell(shell, output);
  const fontFor = once((capitals) => inlineDisplayFont(capitals, memo));
  const wholeFont = output.addAsset("display.woff2", readFileSync(DISPLAY_FONT));
  const stylesFor = once((names) =>
    rememberValue(memo, ["styles", names], () => bundleStyles(names.split(" ")))
  );
  return async (page) => {
    const html = renderBody(page.body);
    const theme = accentRules(accents, page.player?.playing?.game.machine);
    const [font, styles] = await Promise.all([
      fontFor(rareCapitalsIn(html)),
      stylesFor(page.styles.join(" ")),
    ]);
    const scripts = scriptsOf(page);
    const data = {
      base: output.base,
      app: scripts.app,
      playing: page.player?.playing,
      bare: page.player?.bare,
      roms: page.player && site.romUrls,
    };
    const rules = theme + styles + (page.ownStyles ?? "");
    const bundle = page.bundle ?? SHELL;
    const css = output.relocate(displayFontFace(font) + rules, page.path);
    // The linked copy of the CSS refers to the whole font, not this page's subset, so that many
    // pages can share one copy.
    const copy = output.relocate(displayFontFace(wholeFont) + rules, "assets/");
    const cssCopy = output.addAsset("page.css", copy, bundle);
    const document = renderToString(
      <App {...{ site, page, html, css, cssCopy, scripts, inlineScript, data }} />,
    );
    output.add(
      page.path,
      stamped(`<!doctype html>${output.relocate(document, page.path)}`),
      bundle,
    );
  };
}
