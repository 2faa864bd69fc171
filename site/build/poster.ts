/**
 * Makes a game's posters, which are shown on the home page, while the game loads, and in link
 * previews.
 */

import { join } from "node:path";
import type { MachineSpec, Rectangle } from "../../emu/machine.ts";
import { aspectOf, viewOf } from "../../player/video/crop.ts";
import type { GameFolder } from "../folder/games.ts";
import { aboutFile } from "../folder/read_file.ts";
import { TITLE_POSTER } from "../../player/declarations/schema.ts";
import { CARD, cardImage, titleImage } from "./artwork.ts";
import type { Memo } from "./memo.ts";
import type { Output } from "./output.ts";
import { COVER_BOUNDS, withOwnPictures } from "./own_pictures.ts";
import { addScreen, paperIn, type Picture } from "./pictures.ts";
import { encodePng, type IndexedImage, resample } from "./png.ts";
import type { Still } from "./stills.ts";

export interface Posters {
  poster: Picture;
  /** The poster as a file, even where it is small enough to go in a page. */
  posterUrl: string;
  /**
   * The picture for link previews. A portable site has none, since a preview needs an absolute URL.
   */
  card?: Picture;
  warnings: string[];
}

/**
 * `still` is the picture of the poster's scene, if the game has such a scene and it could be
 * played.
 */
export async function addPosters(
  folder: GameFolder,
  spec: MachineSpec,
  still: Still | undefined,
  accent: number,
  output: Output,
  memo: Memo,
): Promise<Posters> {
  const { dir, file: { title, poster: wanted }, media } = folder;
  const jsonPath = join(dir, "game.json");
  if (typeof wanted === "string" && wanted !== TITLE_POSTER) {
    const poster = await withOwnPictures(
      { folder, bounds: COVER_BOUNDS, output, memo },
      (picture) => aboutFile(`${jsonPath}: poster`, () => picture(wanted)),
    );
    const card = output.isPortable ? undefined : poster;
    return { poster, posterUrl: poster.url, card, warnings: [] };
  }
  const view = viewOf(spec, media.kind);
  const fault = still &&
    (still.isStopped ? "an error" : isBlank(still.screen, spec, view) && "a blank screen");
  const shown = fault ? undefined : still?.poster;
  const aspect = aspectOf(spec, shown ?? viewOf(spec));
  const screen = shown ?? titleImage(title, accent, aspect);
  const { asFile, ...poster } = addScreen(
    folder,
    screen,
    output,
    shown ? spec.picture.pixelAspect : 1,
    "poster",
  );
  const design = { title, subtitle: spec.name, accent, aspect };
  const { pixels, ...shape } = screen;
  const card = output.isPortable ? undefined : await memo.remember(
    ["card", JSON.stringify([design, shape]), pixels],
    () => encodePng(cardImage({ ...design, poster: screen })),
  );
  return {
    poster,
    posterUrl: asFile(),
    card: card && { url: output.addAsset("card.png", card), ...CARD },
    warnings: fault ? [`${jsonPath}: poster: this is ${fault}, so the title is shown instead`] : [],
  };
}

/** Whether the screen is all one colour, ignoring its border. */
function isBlank(
  screen: IndexedImage,
  { picture: { paper } }: MachineSpec,
  view: Rectangle,
): boolean {
  const { pixels, palette } = resample(screen, paperIn(view, paper), paper.width, paper.height);
  return pixels.every((pixel) => palette[pixel] === palette[pixels[0]]);
}
