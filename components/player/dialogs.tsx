import type { Signal } from "@preact/signals";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Host } from "../../player/host.ts";
import { LinksDialog } from "./links_dialog.tsx";
import { OptionsDialog } from "./options_dialog.tsx";
import { SavesDialog } from "./saves_dialog.tsx";
import { Tool } from "./tool.tsx";

const DIALOGS = {
  saves: { title: "Saves", Content: SavesDialog },
  links: { title: "Links", Content: LinksDialog },
  options: { title: "Options", Content: OptionsDialog },
};

export type DialogName = keyof typeof DIALOGS;

interface Props {
  host: Host;
  dialog: Signal<DialogName | undefined>;
  pageUrl?: string;
}

/** The game waits while a dialog is open. */
export function Dialogs({ host, dialog, pageUrl }: Props): VNode {
  const element = useRef<HTMLDialogElement>(null);
  const name = host.session.play.value && dialog.value;
  const close = (): void => element.current!.close();
  useLayoutEffect(() => {
    host.player.setPaused("dialog", name !== undefined);
    if (name) element.current!.showModal();
  }, [name]);
  const shown = name && DIALOGS[name];
  return (
    <dialog
      ref={element}
      aria-label={shown?.title}
      onClose={() => dialog.value = undefined}
      onClick={({ target }) => target === element.current && close()}
    >
      {shown && (
        <div>
          <header>
            <h2>{shown.title}</h2>
            <Tool icon="close" label="Close" onClick={close} />
          </header>
          <shown.Content {...{ host, pageUrl, close }} />
        </div>
      )}
    </dialog>
  );
}
