import type { Host } from "../host.ts";

const STEP_MS = 60;
const REWIND_SPEED = 2;
/** The first step is longer than the rest, so that even a brief tap rewinds a useful distance. */
const FIRST_STEP_SECONDS = 0.25;

/** Rewinds until the returned function is called. */
export function startRewinding({ player, session }: Host): () => void {
  const rewind = session.round.value?.rewind;
  if (!rewind || player.pauses.has("fault")) return () => {};
  const { framesPerSecond } = rewind.run.machine.spec;
  let moved = false;
  const goBack = (seconds: number): void => {
    if (!rewind.back(Math.ceil(seconds * framesPerSecond))) return;
    moved = true;
    player.refresh();
  };
  player.setPaused("rewind", true);
  goBack(FIRST_STEP_SECONDS);
  const timer = setInterval(() => goBack(REWIND_SPEED * STEP_MS / 1000), STEP_MS);
  return () => {
    clearInterval(timer);
    if (moved) {
      player.input.queue.clear();
      session.continueFromRewind();
    }
    player.setPaused("rewind", false);
    session.saveNow();
  };
}
