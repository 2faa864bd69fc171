/** Files for sharing what a link cannot carry. */

import { PICTURE_ONLY, type Steps } from "../../emu/headless.ts";
import { fastForwardTo, inSlices, returnTo } from "../run/fast_forward.ts";
import type { Round } from "../run/round.ts";
import { Run } from "../run/run.ts";
import { viewOf } from "../video/crop.ts";

const CLIP_SECONDS = 6;

/** Makes an HTML file that redirects to a URL, for a URL that is too long to send in a chat. */
export function linkAsFile(name: string, title: string, url: string): File {
  const page = document.implementation.createHTMLDocument(title);
  const add = (parent: Element, tag: string, properties: object): Element =>
    parent.appendChild(Object.assign(page.createElement(tag), properties));
  add(page.head, "meta", {}).setAttribute("charset", "utf-8");
  add(page.head, "meta", { httpEquiv: "refresh", content: `0;url=${url}` });
  add(page.body, "a", { href: url, textContent: `Open ${title}` });
  const html = `<!doctype html>${page.documentElement.outerHTML}`;
  return new File([html], `${name}.html`, { type: "text/html" });
}

/** Makes a GIF of the round's last few seconds, by replaying them on a second machine. */
export async function clipOf(name: string, { run, rewind }: Round): Promise<File> {
  const { GifRecorder } = await import("../video/gif.ts");
  const { cartridge, opening, frame: end, machine: { spec } } = run;
  const start = end - Math.round(CLIP_SECONDS * spec.framesPerSecond);
  const replayRun = new Run(cartridge, opening, run.past());
  const keyframe = rewind?.keyframeNear(start);
  if (keyframe) returnTo(replayRun, keyframe);
  await fastForwardTo(replayRun, start);
  const gif = new GifRecorder(spec, viewOf(spec, cartridge.media?.kind));
  function* filming(): Steps {
    do {
      replayRun.runFrame(PICTURE_ONLY);
      yield gif.add(replayRun.machine.picture.pixels);
    } while (replayRun.frame < end);
  }
  await inSlices(filming());
  return new File([gif.finish()], `${name}.gif`, { type: "image/gif" });
}
