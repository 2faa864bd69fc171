import type { Signal } from "@preact/signals";
import type { VNode } from "preact";
import type { Host } from "../../player/host.ts";
import { useLoaded } from "../files/use_loaded.ts";

const TITLES = { saves: "Saves", records: "Records", links: "Share", options: "Options" };

/** Opens a page at its Saves, for pages that have no player of their own. */
export const SAVES_QUERY = "?saves";

export type DialogName = keyof typeof TITLES;

interface Props {
  host: Host;
  dialog: Signal<DialogName | undefined>;
  pageUrl?: string;
}

export function Dialogs({ host, dialog, pageUrl }: Props): VNode | null {
  const name = dialog.value;
  const contents = useLoaded(() => name && import("./dialog_contents.ts"), [name]);
  if (!name || !contents || !host.session.round.value) return null;
  const { Sheet, [name]: Content } = contents;
  const closed = (): void => void (dialog.value = undefined);
  // Closing it properly gives the focus back to the button that opened it.
  const close = (): void => host.player.root.querySelector("dialog")?.close();
  return (
    <Sheet player={host.player} title={TITLES[name]} onClose={closed}>
      <Content {...{ host, pageUrl, close }} />
    </Sheet>
  );
}
