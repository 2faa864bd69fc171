import { InputError } from "../../emu/errors.ts";
import { type Hold, NO_OUTPUTS, PICTURE_ONLY, runFrames } from "../../emu/headless.ts";
import type { Run } from "../../player/run/run.ts";
import { viewOf } from "../../player/video/crop.ts";
import { GifRecorder } from "../../player/video/gif.ts";

const LONGEST_SECONDS = 120;

/**
 * Runs frames as `runFrames` does, and returns a GIF of the picture from the frame `from` onwards.
 */
export function filmRun(run: Run, frames: number, holds: Hold[], from: number): Uint8Array {
  const { spec, picture } = run.machine;
  const most = Math.ceil(LONGEST_SECONDS * spec.framesPerSecond);
  if (frames === 0 || frames - from > most) {
    throw new InputError(`--gif takes from 1 to ${most} frames; see --frames and --gif-from`);
  }
  const gif = new GifRecorder(spec, viewOf(spec, run.cartridge.media?.kind));
  runFrames(run, frames, holds, (frame) => {
    run.runFrame(frame < from - 1 ? NO_OUTPUTS : PICTURE_ONLY);
    if (frame >= from) gif.add(picture.pixels);
  });
  return gif.finish();
}
