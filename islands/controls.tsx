import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { GamePad } from "../components/game_pad.tsx";
import { Keyboard, type Keys, keysOf } from "../components/keyboard.tsx";
import { Beside } from "../components/player/beside.tsx";
import type { DialogName } from "../components/player/dialogs.tsx";
import { KeyboardTool } from "../components/player/keyboard_tool.tsx";
import { Overlay } from "../components/player/overlay.tsx";
import { ReplayBar } from "../components/round/replay_bar.tsx";
import { Toolbar } from "../components/player/toolbar.tsx";
import { ResultCard } from "../components/round/result_card.tsx";
import { RoundLabel } from "../components/round/round_label.tsx";
import { useLoaded } from "../components/files/use_loaded.ts";
import { SAVES_QUERY } from "../components/player/saves_query.ts";
import { useHost } from "../components/use_host.ts";
import { notify } from "../player/notices.ts";
import type { Pad } from "../player/run/game.ts";

export interface ControlsProps {
  /**
   * The pad to show until the game is running. If there is none, the keyboard in `firstKeys` shows.
   */
  firstPad?: Pad;
  firstKeys?: Keys;
  /** The URL of the page that shared links open. A user's own file has none. */
  pageUrl?: string;
}

/** Everything in the player but the screen. */
export default function Controls({ firstPad, firstKeys, pageUrl }: ControlsProps): VNode {
  const host = useHost();
  const trayIsOpen = useSignal(false);
  const dialog = useSignal<DialogName | undefined>();
  const run = host?.session.round.value?.run;
  const round = host?.session.round.value;
  const playback = round?.kind.type === "match" ? undefined : round?.playback;
  const pad = run ? host.status.pad.value : firstPad;
  const keys = run ? keysOf(run.machine.spec) : firstKeys;
  const wantsKeyboard = run && host.status.preferences.value.keyboardFor[run.cartridge.id];
  useLayoutEffect(() => {
    if (location.search !== SAVES_QUERY) return;
    history.replaceState(history.state, "", location.pathname + location.hash);
    dialog.value = "saves";
  }, []);
  const wantsMore = trayIsOpen.value || dialog.value !== undefined;
  const more = useLoaded(
    () => wantsMore ? import("../components/player/more.ts") : undefined,
    [wantsMore],
  );
  const hasDimmed = host?.status.hasDimmed.value;
  useLayoutEffect(() => {
    const action = { label: "Options", run: () => void (dialog.value = "options") };
    if (hasDimmed) notify({ text: "Flashing dimmed", action, brief: true });
  }, [hasDimmed]);
  // A pad that the explorer found may lack a key, so the way to the keyboard is always in view.
  const keyboardTool = pad && <KeyboardTool host={host} isOn={Boolean(wantsKeyboard)} />;
  return (
    <>
      {host && <Overlay host={host} />}
      {host && <RoundLabel host={host} />}
      <Beside host={host}>
        {host && <ResultCard {...{ host, pageUrl }} openLinks={() => dialog.value = "links"} />}
      </Beside>
      {host && playback
        ? <ReplayBar {...{ host, playback }} />
        : pad && !(wantsKeyboard && keys)
        ? <GamePad pad={pad} />
        : keys && <Keyboard spec={keys} pads={host?.player.allPads} />}
      <Toolbar {...{ host, trayIsOpen }}>{pad?.grows && keyboardTool}</Toolbar>
      {host && more && trayIsOpen.value && (
        <more.Tray {...{ host, dialog }}>{!pad?.grows && keyboardTool}</more.Tray>
      )}
      {host && more && <more.Dialogs {...{ host, dialog, pageUrl }} />}
    </>
  );
}
