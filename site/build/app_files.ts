/** Adds the manifest, icons and service worker that make the site an installable offline app. */

import { zipSync } from "fflate";
import { MACHINE_IDS, MACHINES } from "../../emu/machines.ts";
import { SHARED_FIELD } from "../../player/pwa/shared_files.ts";
import { cssColour, iconImage, iconSvg } from "./artwork.ts";
import { digest, ON_DEMAND, type Output, SHELL } from "./output.ts";
import { encodePng } from "./png.ts";
import type { Site } from "./site.ts";
import { stampOf } from "./stamp.ts";
import { type Accents, CHASSIS } from "./theme.ts";
import type { WorkerData } from "../worker/data.ts";

export const ZIP = "site.zip";

/** itch.io refuses a zip of more files than this. */
const MOST_ZIPPED_FILES = 1000;

const SHORTCUT_LIMIT = 10;
const ICON_STRIPES = 3;

/**
 * The file types that the operating system offers to open with the app. The list is kept narrow,
 * since Linux matches by MIME type and the app must not become the default for every zip or text
 * file.
 */
const FILE_TYPES = Object.fromEntries(
  MACHINE_IDS.flatMap((id) => Object.entries(MACHINES[id].fileTypes)),
);

export function addManifest(site: Site, accents: Accents, output: Output): void {
  const stripes = MACHINE_IDS.slice(0, ICON_STRIPES).map((id) => accents[id]);
  const icon = (
    name: string,
    size: number,
    share: number,
    purpose = "any",
  ): Record<string, string> => ({
    src: output.add(`icons/${name}.png`, encodePng(iconImage(size, share, stripes)), SHELL),
    sizes: `${size}x${size}`,
    type: "image/png",
    purpose,
  });
  output.add("icons/icon.svg", iconSvg(stripes), SHELL);
  icon("apple", 180, 0.78);
  const icons = [
    icon("192", 192, 0.82),
    icon("512", 512, 0.82),
    icon("maskable", 512, 0.62, "maskable"),
  ];
  const manifest = {
    id: output.isPortable ? undefined : output.base,
    name: site.title,
    short_name: site.title,
    description: site.description,
    start_url: site.url(""),
    scope: output.base,
    display: "standalone",
    background_color: cssColour(CHASSIS),
    theme_color: cssColour(CHASSIS),
    icons,
    file_handlers: [{ action: site.url("play/"), accept: FILE_TYPES }],
    // Android has no file handlers, so files reach the app there through the share sheet.
    share_target: {
      action: site.url("play/"),
      method: "POST",
      enctype: "multipart/form-data",
      params: { files: [{ name: SHARED_FIELD, accept: ["application/*", "text/*"] }] },
    },
    shortcuts: site.games.slice(0, SHORTCUT_LIMIT).map(({ file, url }) => ({
      name: file.title,
      url,
      icons: [icons[0]],
    })),
  };
  const path = "manifest.webmanifest";
  output.add(path, output.relocate(JSON.stringify(manifest), path), SHELL);
}

/** Adds the service worker. Call it after the files that it must list have been added. */
export function addServiceWorker(script: string, site: Site, output: Output): void {
  const lists: WorkerData["bundles"] = Object.create(null);
  for (const [path, { bytes, bundles }] of output.sorted()) {
    const revisionOf = path.endsWith(".html") ? stampOf : digest;
    const url = `./${output.url(path).slice(output.base.length)}`;
    const entry = { url, revision: path.startsWith("assets/") ? null : revisionOf(bytes) };
    // The bundles are sorted because games that share a file add it in whichever order they finish.
    for (const bundle of [...bundles].sort()) (lists[bundle] ??= []).push(entry);
  }
  const { [ON_DEMAND]: onDemand = [], ...bundles } = lists;
  const required = site.isLarge ? [SHELL] : Object.keys(bundles);
  const games = site.games.map(({ slug }) => slug);
  const data: WorkerData = { bundles, games, required, onDemand };
  output.add("sw.js", `const WORKER_DATA=${JSON.stringify(data)};${script}`);
}

/**
 * Adds a zip of the whole site, so call it last. The dates in the zip are fixed, so that every
 * build gives the same bytes.
 */
export function addZip(output: Output, warn?: (message: string) => void): void {
  const { size } = output.files;
  if (size > MOST_ZIPPED_FILES) {
    warn?.(
      `${ZIP} holds ${size} files, and itch.io takes at most ${MOST_ZIPPED_FILES}. ` +
        "To upload it there, list fewer downloads or split the games between sites",
    );
  }
  const files = Object.fromEntries(output.sorted().map(([path, { bytes }]) => [path, bytes]));
  output.add(ZIP, zipSync(files, { mtime: new Date(2000, 0) }));
}
