import type { Signal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Host } from "../../player/host.ts";
import { startRewinding } from "../../player/input/hold_to_rewind.ts";
import type { IconName } from "../icon.tsx";
import type { DialogName } from "./dialogs.tsx";
import { Tool } from "./tool.tsx";

interface Props {
  host: Host;
  dialog: Signal<DialogName | undefined>;
  children?: ComponentChildren;
}

/** The second row of tools. */
export function Tray({ host, dialog, children }: Props): VNode {
  const startFastForward = (): () => void => {
    host.player.fastForward = true;
    return () => host.player.fastForward = false;
  };
  return (
    <div
      class="tray"
      role="group"
      aria-label="More controls"
      onPointerUp={() => host.player.takeFocus()}
    >
      <HoldButton icon="rewind" label="Rewind" start={() => startRewinding(host)} />
      <HoldButton icon="forward" label="Faster" start={startFastForward} />
      {children}
      <Tool captioned icon="saves" label="Saves" onClick={() => dialog.value = "saves"} />
      <Tool captioned icon="records" label="Records" onClick={() => dialog.value = "records"} />
      <Tool captioned icon="share" label="Share" onClick={() => dialog.value = "links"} />
      <Tool captioned icon="options" label="Options" onClick={() => dialog.value = "options"} />
    </div>
  );
}

/** A screen reader can only click, so a click counts as a hold of this length. */
const CLICK_HOLD_MS = 1000;

/**
 * A button that acts for as long as it is held. `start` returns a function that stops the action.
 */
function HoldButton(
  { icon, label, start }: { icon: IconName; label: string; start(): () => void },
): VNode {
  const stop = useRef<(() => void) | undefined>(undefined);
  const begin = (): void => void (stop.current ??= start());
  const end = (): void => {
    stop.current?.();
    stop.current = undefined;
  };
  const onKey = (act: () => void) => (event: KeyboardEvent): void => {
    if (event.key !== " " && event.key !== "Enter") return;
    event.preventDefault();
    act();
  };
  useEffect(() => end, []);
  return (
    <Tool
      captioned
      class="held"
      title="Hold"
      {...{ icon, label }}
      onPointerDown={begin}
      onPointerUp={end}
      onPointerLeave={end}
      onPointerCancel={end}
      onBlur={end}
      onKeyDown={onKey(begin)}
      onKeyUp={onKey(end)}
      onClick={(event) => event.detail === 0 && (begin(), setTimeout(end, CLICK_HOLD_MS))}
      onContextMenu={(event) => event.preventDefault()}
    />
  );
}
