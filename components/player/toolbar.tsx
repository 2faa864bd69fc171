import type { Signal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { isFullWindow, setFullWindow, turnPhoneSideways } from "../../player/video/full_window.ts";
import type { Host } from "../../player/host.ts";
import { Tool } from "./tool.tsx";

interface Props {
  host?: Host;
  trayIsOpen: Signal<boolean>;
  children?: ComponentChildren;
}

/** The few tools that are always in view. `Tray` has the rest. */
export function Toolbar({ host, trayIsOpen, children }: Props): VNode {
  const paused = host?.status.pauses.value.includes("user");
  const muted = host?.status.preferences.value.muted;
  const full = isFullWindow.value;
  const toggleFullWindow = async ({ player }: Host): Promise<void> => {
    await setFullWindow(player.root, !full);
    if (!full && !player.run?.cartridge.game.closeUp) await turnPhoneSideways();
  };
  return (
    <fieldset
      class="tools"
      aria-label="Player controls"
      disabled={!host}
      // After a click, Space and Enter belong to the game again, not to the button.
      onClick={(event) => event.detail > 0 && host?.player.takeFocus()}
    >
      <Tool
        captioned
        icon={paused ? "play" : "pause"}
        label={paused ? "Resume" : "Pause"}
        onClick={() => host!.togglePause()}
      />
      <Tool captioned icon="restart" label="Restart" onClick={() => host!.restart()} />
      <Tool
        captioned
        icon={muted ? "muted" : "sound"}
        label={muted ? "Unmute" : "Mute"}
        onClick={() => host!.toggleMute()}
      />
      <Tool
        captioned
        icon={full ? "shrink" : "expand"}
        label={full ? "Shrink" : "Full window"}
        onClick={() => toggleFullWindow(host!)}
      />
      {children}
      <Tool
        captioned
        icon={trayIsOpen.value ? "close" : "more"}
        label="More"
        aria-expanded={trayIsOpen.value}
        onClick={() => trayIsOpen.value = !trayIsOpen.value}
      />
    </fieldset>
  );
}
