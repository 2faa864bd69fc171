import type { VNode } from "preact";
import type { Host } from "../../player/host.ts";
import type { Playback } from "../../player/run/playback.ts";
import { minutesAndSeconds } from "../../player/run/round_words.ts";

/** The replay's controls, which replace the pad while a replay is watched. */
export function ReplayBar({ host, playback }: { host: Host; playback: Playback }): VNode {
  const { player, session, status } = host;
  const { framesPerSecond } = playback.run.machine.spec;
  const length = Math.ceil(playback.replay.frames / framesPerSecond);
  const ended = status.pauses.value.includes("user") && playback.isOver;
  const position = ended ? length : status.seconds.value;

  const seek = async (seconds: number): Promise<void> => {
    player.setPaused("rewind", true);
    if (
      !await playback.seek(Math.min(Math.ceil(seconds * framesPerSecond), playback.replay.frames))
    ) return;
    if (playback.isOver) player.setPaused("user", true);
    player.refresh();
    player.setPaused("rewind", false);
  };
  const takeOver = (): void => {
    host.notifyAfter(session.takeOver());
    player.takeFocus();
  };
  return (
    <div class="pad-main replay" role="group" aria-label="Replay">
      <p>
        <b>{ended ? "End of the replay" : "Replay"}</b> {minutesAndSeconds(position)} of{" "}
        {minutesAndSeconds(length)}
      </p>
      <input
        type="range"
        aria-label="Position in the replay"
        aria-valuetext={minutesAndSeconds(position)}
        max={length}
        value={position}
        onInput={(event) => seek(event.currentTarget.valueAsNumber)}
      />
      <button type="button" class="button primary" onClick={takeOver}>Take over</button>
    </div>
  );
}
