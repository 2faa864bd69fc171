import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { RomNeeded } from "../../emu/errors.ts";
import type { Host } from "../../player/host.ts";
import { showPlayer } from "../../player/manual.ts";
import { reasonOf } from "../../player/notices.ts";
import { pageData } from "../../player/page_data.ts";
import { RunningRomOffer, RunningTape } from "../files/lazy.tsx";
import { Icon } from "../icon.tsx";

/** Covers the screen with a message while the game is paused, has crashed or needs ROMs. */
export function Overlay({ host }: { host: Host }): VNode {
  return (
    <div class="overlay">
      <Card host={host} />
      <RunningTape host={host} />
    </div>
  );
}

function Card({ host }: { host: Host }): VNode | null {
  const { player, session, status } = host;
  const declined = useSignal<unknown>();
  const pauses = status.pauses.value;
  const stop = status.stop.value;
  const thenPlay = (work: unknown): void =>
    void Promise.resolve(work).then(() => player.takeFocus());

  const lacksRoms = player.fault instanceof RomNeeded && pageData().playing && !session.round.value;
  if (pauses.includes("fault") && lacksRoms) {
    return (
      <div class="card">
        <p role="alert">This game needs the machine's genuine ROMs.</p>
        <RunningRomOffer host={host} />
      </div>
    );
  }
  if (pauses.includes("fault")) {
    return (
      <div class="card" role="alert">
        <p>The game could not go on: {reasonOf(player.fault)}. Your last save is kept.</p>
        <button type="button" class="button" onClick={() => host.restart()}>
          Restart
        </button>
        <button type="button" class="button" onClick={() => location.reload()}>
          Reload the last save
        </button>
      </div>
    );
  }
  if (
    pauses.includes("user") && !pauses.includes("rewind") &&
    session.round.value?.phase.value === "playing"
  ) {
    return <Paused resume={() => thenPlay(host.togglePause())} />;
  }
  if (pauses.includes("unattended")) {
    return <Paused resume={() => showPlayer(player)} />;
  }
  if (stop?.kind === "needs-rom" && stop !== declined.value) {
    return (
      <div class="card">
        <p role="alert">{stop.message}</p>
        <RunningRomOffer host={host} />
        <button type="button" class="button" onClick={() => thenPlay(declined.value = stop)}>
          Not now
        </button>
      </div>
    );
  }
  return null;
}

function Paused({ resume }: { resume(): void }): VNode {
  return (
    <button type="button" class="paused" onClick={resume}>
      <span>
        <Icon name="play" /> Paused
      </span>
    </button>
  );
}
