/** Makes everything that a game's pages link to: its program, pictures, downloads and manual. */

import { readdirSync } from "node:fs";
import { join } from "node:path";
import type { VNode } from "preact";
import { fieldError, InputError } from "../../emu/errors.ts";
import { downloadOf } from "../../emu/files/downloads.ts";
import type { Rectangle } from "../../emu/machine.ts";
import { loadFormats } from "../../emu/load.ts";
import { MACHINES } from "../../emu/machines.ts";
import type { PageGame } from "../../player/page_data.ts";
import { aspectOf, viewOf } from "../../player/video/crop.ts";
import { cssColour } from "./artwork.ts";
import { machineFont } from "./fonts.ts";
import type { GameFolder } from "../folder/games.ts";
import { type Heading, renderManual } from "../../components/manual/manual.tsx";
import type { ManualSource } from "../../components/manual/manual_parts.tsx";
import { type Memo, NO_MEMO } from "./memo.ts";
import { once } from "./once.ts";
import type { Output } from "./output.ts";
import { MANUAL_BOUNDS, withOwnPictures } from "./own_pictures.ts";
import { addScreen } from "./pictures.ts";
import { addPosters, type Posters } from "./poster.ts";
import {
  aboutFile,
  fileIn,
  MAX_DOWNLOAD_BYTES,
  namingFile,
  readBytes,
  readText,
  rowAt,
} from "../folder/read_file.ts";
import { fileKey } from "../folder/slugs.ts";
import { publishEditions } from "./publish_editions.ts";
import { glyphIn, settingWarnings, type Still, stillTaker } from "./stills.ts";
import type { Accents } from "./theme.ts";

export interface PublishedGame extends GameFolder, Omit<Posters, "warnings"> {
  url: string;
  playing: PageGame;
  /** Whether the machine's small core, built_in.ts, can run the game. */
  isPlain: boolean;
  /** The part of the machine's picture that is shown. */
  view: Rectangle;
  aspect: number;
  downloads: Download[];
  manual: VNode;
  headings: Heading[];
  /** The CSS for the game's `texts`. */
  styles: string;
  /** Problems that the author should know of, though they do not stop the game being published. */
  warnings: string[];
}

export type Download = GameFolder["file"]["downloads"][number] & { url: string; bytes: number };

const DEFAULT_SCENE = { settings: {}, keys: [] };
/**
 * Matches the placeholder text that earlier versions of `inlay new` wrote for the author to
 * replace.
 */
const PLACEHOLDER =
  /Say what (it does|the player is trying to do|each thing on the screen is)|List the keys\. Write each/;

export async function publishGame(
  folder: GameFolder,
  output: Output,
  accents: Accents,
  memo = NO_MEMO,
): Promise<PublishedGame> {
  const { slug, dir, file, game, media } = folder;
  const formats = await loadFormats(game.machine);
  const jsonPath = join(dir, "game.json");
  const lacksRoms = game.firmware !== undefined && !folder.roms;

  const takeStill = stillTaker(folder, memo);
  const scene = typeof file.poster === "string" ? DEFAULT_SCENE : file.poster;
  const posterStill = lacksRoms ? undefined : await takeStill(scene, "poster");
  const spec = {
    ...MACHINES[game.machine].spec,
    ...posterStill && { picture: posterStill.picture },
  };
  const view = viewOf(spec, media.kind);
  const shown = scene === file.poster ? posterStill : undefined;
  const { warnings: posterWarnings, ...posters } = await addPosters(
    folder,
    spec,
    shown,
    accents[spec.id],
    output,
    memo,
  );
  const figures = new Map<string, Still | undefined>();
  for (const [name, figure] of Object.entries(file.figures)) {
    figures.set(name, posterStill && await takeStill(figure, `figures.${name}`));
  }
  const played = (still: Still | undefined): Still => {
    if (!still) throw new InputError("this needs the genuine ROMs, and site.json names none");
    return still;
  };

  const manualName = readdirSync(dir).find((name) => fileKey(name) === "manual.md");
  const manualPath = join(dir, manualName ?? "manual.md");
  const text = manualName ? readText(fileIn(dir, manualName)) : "";
  const source: Omit<ManualSource, "picture"> = {
    folder,
    view,
    glyph: (code) => glyphIn(played(posterStill), code),
    figure: once((name) =>
      addScreen(
        folder,
        played(figures.get(name)).screen,
        output,
        spec.picture.pixelAspect,
      )
    ),
  };
  const { manual, headings, warnings } = await withOwnPictures(
    { folder, bounds: MANUAL_BOUNDS, output, memo },
    (picture) => renderManual(text, manualPath, { ...source, picture }),
  );
  file.cues.forEach(({ section }, index) => {
    if (section === undefined || headings.some(({ id }) => id === section)) return;
    throw fieldError(jsonPath, `cues.${index}.section`, `manual.md has no heading "${section}"`);
  });

  const programPath = join(dir, file.program);
  const placeholder = text.match(PLACEHOLDER);
  return {
    ...folder,
    ...posters,
    url: output.url(`games/${slug}/`),
    playing: publishEditions(folder, output),
    isPlain: media.kind === "program" && (formats.isPlain?.(media.bytes) ?? true),
    view,
    aspect: aspectOf(spec, viewOf(spec)),
    downloads: await Promise.all(
      file.downloads.map((_, index) => addDownload(folder, index, output)),
    ),
    manual,
    headings,
    styles: posterStill ? await textStyles(folder, posterStill, output, memo) : "",
    warnings: [
      ...warnings,
      ...lacksRoms ? [] : await settingWarnings(folder, memo),
      ...folder.notes.map((note) => `${programPath}: ${note}`),
      !manualName && `${dir} has no manual.md`,
      placeholder &&
      `${manualPath}: row ${rowAt(text, placeholder.index!)}: "${
        placeholder[0]
      }" is still to be replaced`,
      lacksRoms &&
      `${jsonPath}: firmware: site.json names none for the ${spec.id}, so visitors need their own ROMs`,
      posterStill?.stop &&
      `${programPath}${posterStill.stop.runsOn ? "" : " stops"}: ${posterStill.stop.message}`,
      ...posterWarnings,
    ].filter((warning) => typeof warning === "string"),
  };
}

async function addDownload(folder: GameFolder, index: number, output: Output): Promise<Download> {
  const { slug, dir, file } = folder;
  const download = file.downloads[index];
  const field = `${join(dir, "game.json")}: downloads.${index}`;
  const { format } = download;
  const bytes = format === "file"
    ? aboutFile(`${field}.file`, () => readBytes(fileIn(dir, download.file), MAX_DOWNLOAD_BYTES))
    : await downloadOf(file.machine, folder, { ...download, format }).catch((error: unknown) => {
      throw namingFile(`${field}.format`, error);
    });
  return {
    ...download,
    // A file that the author supplied, such as a scanned manual, may be large, so it is not saved
    // for offline use.
    url: output.add(`games/${slug}/${download.file}`, bytes, format === "file" ? undefined : slug),
    bytes: bytes.length,
  };
}

async function textStyles(
  { slug, file, texts }: GameFolder,
  still: Still,
  output: Output,
  memo: Memo,
): Promise<string> {
  const characters = Object.values(texts).flat(2).flatMap(({ rows }) => rows).join(" ");
  if (!characters) return "";
  const { palette, pixelAspect } = MACHINES[file.machine].spec.picture;
  const colour = (index: number): string => cssColour(palette[index % palette.length]);
  const woff = await memo.remember(
    ["machine font", file.machine, characters, still.font],
    () => machineFont((code) => glyphIn(still, code), pixelAspect, characters),
  );
  const font = output.addAsset("machine.woff2", woff, slug);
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
