/** Makes everything that a game's pages link to: its program, pictures, downloads and manual. */

import { existsSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import type { VNode } from "preact";
import { downloadOf } from "../files/downloads.ts";
import type { Machine, Rectangle } from "../emu/machine.ts";
import { SPECS } from "../emu/specs.ts";
import type { PageGame } from "../player/page_data.ts";
import { aspectOf, viewOf } from "../player/view.ts";
import { cardImage, cssColour } from "./artwork.ts";
import { machineFont } from "./fonts.ts";
import { completeScene } from "./game_rules.ts";
import type { GameFolder } from "./games.ts";
import { fieldError } from "./json_file.ts";
import { type Heading, renderManual } from "./manual.tsx";
import { dataUrl, type Output } from "./output.ts";
import { encodePng, type IndexedImage, pictureOf, resample } from "./png.ts";
import { aboutFile, namingFile, readBytes, readText } from "./read_file.ts";
import { playScene } from "./scene.ts";
import type { SceneEntry } from "./schema.ts";
import type { Accents } from "./theme.ts";

const DEFAULT_SCENE_FRAMES = 300;
/** A picture this small costs less inside the page than as a request of its own. */
const INLINE_BYTES = 700;

export interface Picture {
  url: string;
  /** At the real display's shape. */
  width: number;
  height: number;
}

export interface PublishedGame extends GameFolder {
  url: string;
  playing: PageGame;
  /** The part of the machine's picture that is shown. */
  view: Rectangle;
  poster: Picture;
  card: string;
  downloads: Download[];
  sourceUrl?: string;
  manual: VNode;
  headings: Heading[];
  /** Rules for the game's texts. */
  styles: string;
}

export type Download = GameFolder["file"]["downloads"][number] & { url: string; bytes: number };

export async function publishGame(
  folder: GameFolder,
  output: Output,
  accents: Accents,
): Promise<PublishedGame> {
  const { slug, dir, file, game, media, source } = folder;
  const spec = SPECS[game.machine];
  const jsonPath = join(dir, "game.json");
  const view = viewOf(spec, media.kind);
  const aspect = aspectOf(spec, view);

  const play = (scene: SceneEntry, field: string): Machine => {
    const complete = completeScene(game, scene, jsonPath, field, DEFAULT_SCENE_FRAMES);
    return aboutFile(join(dir, file.program), () => playScene(folder, complete));
  };
  const shown = (machine: Machine): IndexedImage =>
    resample(pictureOf(machine), view, view.width, view.height);
  const addPicture = (name: string, image: IndexedImage): Picture => {
    const png = encodePng(image);
    const url = png.length <= INLINE_BYTES
      ? dataUrl("image/png", png)
      : output.addAsset(`${name}.png`, png, slug);
    return { url, width: Math.round(view.height * 3 * aspect), height: view.height * 3 };
  };

  const posed = play(file.poster, "poster");
  const poster = shown(posed);
  const card = cardImage({
    title: file.title,
    subtitle: spec.name,
    accent: accents[spec.id],
    poster,
    aspect,
  });
  const manualPath = join(dir, "manual.md");
  const { manual, headings } = renderManual(
    existsSync(manualPath) ? readText(manualPath) : "",
    manualPath,
    {
      folder,
      view,
      glyph: (code) => posed.glyph(code),
      figure: (name) => addPicture(name, shown(play(file.figures[name], `figures.${name}`))),
      picture: (name) => output.addAsset(name, readBytes(join(dir, name)), slug),
    },
  );
  file.cues.forEach(({ section }, index) => {
    if (section === undefined || headings.some(({ id }) => id === section)) return;
    throw fieldError(jsonPath, `cues.${index}.section`, `manual.md has no heading "${section}"`);
  });

  const { bytes, ...rest } = media;
  return {
    ...folder,
    url: output.url(`games/${slug}/`),
    playing: {
      id: slug,
      game,
      media: { ...rest, url: output.addAsset("program.bin", gzipSync(bytes, { level: 9 }), slug) },
    },
    view,
    poster: addPicture("poster", poster),
    card: output.addAsset("card.png", encodePng(card)),
    downloads: await Promise.all(
      file.downloads.map((_, index) => addDownload(folder, index, output)),
    ),
    sourceUrl: source === undefined ? undefined : output.addAsset("source.txt", source, slug),
    manual,
    headings,
    styles: await textStyles(folder, posed, output),
  };
}

async function addDownload(folder: GameFolder, index: number, output: Output): Promise<Download> {
  const { slug, dir, file } = folder;
  const download = file.downloads[index];
  const bytes = await downloadOf(file.machine, folder, download).catch((error: unknown) => {
    throw namingFile(`${join(dir, "game.json")}: downloads.${index}.format`, error);
  });
  return {
    ...download,
    url: output.add(`games/${slug}/${download.file}`, bytes, slug),
    bytes: bytes.length,
  };
}

async function textStyles(
  { slug, file, texts }: GameFolder,
  machine: Machine,
  output: Output,
): Promise<string> {
  const characters = Object.values(texts).flat(2).flatMap(({ rows }) => rows).join(" ");
  if (!characters) return "";
  const { palette, pixelAspect } = machine.spec.picture;
  const colour = (index: number): string => cssColour(palette[index % palette.length]);
  const font = output.addAsset("machine.woff2", await machineFont(machine, characters), slug);
  const rules = Object.entries(file.texts).map((
    [name, { ink, paper, headingInk = ink, columns }],
  ) =>
    `[data-text=${name}]{--text-ink:${colour(ink)};--text-paper:${colour(paper)};` +
    `--text-heading:${colour(headingInk)};--row-ems:${
      (columns * 8 * pixelAspect / 9 * 1.01).toFixed(2)
    }}`
  );
  return `@font-face{font-family:Inlay Machine;font-display:block;src:url(${font})}${
    rules.join("")
  }`;
}
