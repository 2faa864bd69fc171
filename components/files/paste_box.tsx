import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { Paste } from "../../player/library/incoming_files.ts";
import type { Library } from "../../player/library/library.ts";
import { open } from "../../player/library/open.ts";
import { notify } from "../../player/notices.ts";

/**
 * A text box for a listing, since a phone can paste only into one. The text stays, so it can be
 * fixed.
 */
export function PasteBox({ library }: { library?: Library }): VNode {
  const text = useSignal("");
  const outcome = useSignal("");
  const run = async (): Promise<void> => {
    const before = library!.host.session.round.value;
    const notice = await open(library!, [new Paste(text.value)]);
    const started = library!.host.session.round.value !== before;
    outcome.value = notice?.text ?? "";
    if (notice && started) notify(notice);
  };
  return (
    <details class="paste-box">
      <summary>Paste a listing</summary>
      <textarea
        aria-label="Listing"
        rows={6}
        spellcheck={false}
        autocapitalize="off"
        autocomplete="off"
        onInput={({ currentTarget }) => text.value = currentTarget.value}
      />
      <button type="button" class="button" disabled={!library || !text.value.trim()} onClick={run}>
        Run it
      </button>
      <p role="status">{outcome}</p>
    </details>
  );
}
