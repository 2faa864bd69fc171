import type { Signal } from "@preact/signals";
import type { VNode } from "preact";
import type { Host } from "../../player/host.ts";
import { LinksDialog } from "../round/links_dialog.tsx";
import { RecordsDialog } from "../round/records_dialog.tsx";
import { SavesDialog } from "../round/saves_dialog.tsx";
import { OptionsDialog } from "./options_dialog.tsx";
import { Sheet } from "./sheet.tsx";

const DIALOGS = {
  saves: { title: "Saves", Content: SavesDialog },
  records: { title: "Records", Content: RecordsDialog },
  links: { title: "Share", Content: LinksDialog },
  options: { title: "Options", Content: OptionsDialog },
};

export type DialogName = keyof typeof DIALOGS;

interface Props {
  host: Host;
  dialog: Signal<DialogName | undefined>;
  pageUrl?: string;
}

export function Dialogs({ host, dialog, pageUrl }: Props): VNode | null {
  const name = dialog.value;
  if (!name || !host.session.round.value) return null;
  const { title, Content } = DIALOGS[name];
  const closed = (): void => void (dialog.value = undefined);
  // Calling the dialog's own `close` returns the focus to the button that opened it.
  const close = (): void => host.player.root.querySelector("dialog")?.close();
  return (
    <Sheet player={host.player} title={title} onClose={closed}>
      <Content {...{ host, pageUrl, close }} />
    </Sheet>
  );
}
