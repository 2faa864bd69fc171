/** Renders the manual of a user's own file in the page, as the build does for a site's game. */

import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { InputError } from "../../emu/errors.ts";
import type { Machine, Rectangle } from "../../emu/machine.ts";
import { completeScene } from "../../player/declarations/game_rules.ts";
import type { Host } from "../../player/host.ts";
import { inSlices } from "../../player/run/fast_forward.ts";
import { playingStill } from "../../player/teach/scenes.ts";
import type { Taught } from "../../player/teach/taught.ts";
import { taughtFile } from "../../player/teach/taught_game.ts";
import { aspectOf } from "../../player/video/crop.ts";
import { ReadmeText } from "../files/readme_text.tsx";
import { useLoaded } from "../files/use_loaded.ts";
import { renderManual } from "../manual/manual.tsx";
import { paintStill } from "./paint_still.ts";

type Picture = { url: string; width: number; height: number };

const FIGURE_HEIGHT = 600;
const DEFAULT_SCENE_FRAMES = 300;
/**
 * A placeholder for a figure that is not ready yet, or for a picture that the library does not
 * have.
 */
const NO_PICTURE = {
  url: "data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>",
  width: 1,
  height: 1,
};

/**
 * Figures are cached, since playing a scene takes a while and most changes leave them as they were.
 */
const pictures = new Map<string, Picture>();

export function TaughtManual({ host, taught }: { host: Host; taught: Taught }): VNode {
  const { cartridge, machine } = host.session.round.peek()!.run;
  const { game } = cartridge;
  const { view } = host.player.display!;
  const file = taughtFile(game, taught);
  const keyOf = (name: string): string =>
    JSON.stringify([cartridge.id, game.answers, view, { ...file.figures[name], labels: [] }]);
  useLoaded(async () => {
    for (const [name, figure] of Object.entries(file.figures)) {
      if (pictures.has(keyOf(name))) continue;
      const scene = completeScene(
        game,
        figure,
        "game.json",
        `figures.${name}`,
        DEFAULT_SCENE_FRAMES,
      );
      pictures.set(keyOf(name), pictureOf((await inSlices(playingStill(cartridge, scene)))!, view));
    }
  }, [taught]);
  useEffect(() => host.status.noteManual(), [taught]);
  try {
    const { manual } = renderManual(taught.manual!, "manual.md", {
      folder: { file, game, texts: {} },
      view,
      glyph: (code) => machine.glyph(code),
      figure: (name) => pictures.get(keyOf(name)) ?? { ...NO_PICTURE, ...sizeOf(machine, view) },
      picture: () => NO_PICTURE,
    });
    return <div id="readme">{manual}</div>;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return (
      <section id="readme">
        <h2>Its manual</h2>
        <p>It is shown as plain text here, because of {error.message}.</p>
        <ReadmeText text={taught.manual!} />
      </section>
    );
  }
}

function sizeOf({ spec }: Machine, view: Rectangle): Omit<Picture, "url"> {
  return { width: Math.round(FIGURE_HEIGHT * aspectOf(spec, view)), height: FIGURE_HEIGHT };
}

function pictureOf(machine: Machine, view: Rectangle): Picture {
  const exact = document.createElement("canvas");
  paintStill(exact, machine, view);
  const size = sizeOf(machine, view);
  const enlarged = Object.assign(document.createElement("canvas"), size).getContext("2d")!;
  enlarged.imageSmoothingEnabled = false;
  enlarged.drawImage(exact, 0, 0, size.width, size.height);
  return { url: enlarged.canvas.toDataURL(), ...size };
}
