import type { VNode } from "preact";
import { dismiss, notice, notify } from "../../player/notices.ts";
import { Tool } from "./tool.tsx";

export function Notices(): VNode {
  const shown = notice.value;
  return (
    <div class="notices" role="status">
      {shown && (
        <div class="notice" data-tone={shown.tone}>
          <p>{shown.text}</p>
          {shown.action && (
            <button
              type="button"
              class="button"
              onClick={() => (dismiss(), Promise.resolve(shown.action!.run()).then(notify))}
            >
              {shown.action.label}
            </button>
          )}
          <Tool icon="close" label="Dismiss" onClick={() => dismiss()} />
        </div>
      )}
    </div>
  );
}
