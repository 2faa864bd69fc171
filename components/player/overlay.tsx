import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import type { SettingControl } from "../../islands/settings.tsx";
import type { Host } from "../../player/host.ts";
import { dismiss, notice, reasonOf } from "../../player/notices.ts";
import { RunningRomOffer } from "../files/lazy.tsx";
import { Icon } from "../icon.tsx";
import { Tool } from "./tool.tsx";
import { restart } from "./toolbar.tsx";

interface Props {
  host: Host;
  question?: SettingControl;
}

/** What appears over the screen. */
export function Overlay({ host, question }: Props): VNode {
  const shown = notice.value;
  return (
    <div class="overlay">
      <Card {...{ host, question }} />
      <div role="status">
        {shown && (
          <div class="notice">
            <p>{shown.text}</p>
            {shown.action && (
              <button type="button" class="button" onClick={() => (dismiss(), shown.action!.run())}>
                {shown.action.label}
              </button>
            )}
            <Tool icon="close" label="Dismiss" onClick={() => dismiss()} />
          </div>
        )}
      </div>
    </div>
  );
}

function Card({ host, question }: Props): VNode | null {
  const { player, session, status } = host;
  const answered = useSignal(false);
  const declined = useSignal<unknown>();
  const pauses = status.pauses.value;
  const stop = status.stop.value;
  const thenPlay = (work: unknown): void =>
    void Promise.resolve(work).then(() => player.takeFocus());

  if (pauses.includes("fault")) {
    return (
      <div class="card" role="alert">
        <p>The game could not go on: {reasonOf(player.fault)}. Your last save is kept.</p>
        <button type="button" class="button" onClick={() => thenPlay(restart(host))}>
          Restart
        </button>
        <button type="button" class="button" onClick={() => location.reload()}>
          Reload the last save
        </button>
      </div>
    );
  }
  if (pauses.includes("user") && !pauses.includes("rewind") && !session.viewing.value) {
    return (
      <button type="button" class="paused" onClick={() => thenPlay(host.togglePause())}>
        <span>
          <Icon name="play" /> Paused
        </span>
      </button>
    );
  }
  if (stop?.kind === "needs-rom" && stop !== declined.value) {
    return (
      <div class="card">
        <p role="alert">{stop.message}</p>
        <RunningRomOffer host={host} start={() => thenPlay(restart(host))} />
        <button type="button" class="button" onClick={() => thenPlay(declined.value = stop)}>
          Not now
        </button>
      </div>
    );
  }
  if (session.cartridge.value !== session.published) return null;
  if (!question || answered.value || status.touched.value || session.play.value?.link !== "") {
    return null;
  }
  const answer = (value: number): void => {
    answered.value = true;
    thenPlay(value === question.default || session.changeSetting(question.name, value));
  };
  return (
    <div class="card question" role="group" aria-label={question.label}>
      {question.options!.map(({ value, label }) => (
        <button
          key={value}
          type="button"
          class="button"
          onClick={() => answer(value)}
        >
          {label}
        </button>
      ))}
    </div>
  );
}
