import type { VNode } from "preact";
import type { Host } from "../../player/host.ts";

/** Shows the cue's one-line hint. It also holds the hidden text that screen readers announce. */
export function Hint({ host }: { host?: Host }): VNode {
  const { status, session, narrator } = host ?? {};
  const stop = status?.stop.value;
  const text = stop?.kind === "needs-rom" ? "" : status?.hint.value;
  return (
    <div class="hint">
      <p>{text}</p>
      {session?.isSaving.value === false && <b class="chip" role="status">Not saving</b>}
      <div class="unseen">
        <p aria-live="polite" aria-atomic="true">{narrator?.announcement}</p>
        <p id="screen-text">{narrator?.screenText}</p>
      </div>
    </div>
  );
}
