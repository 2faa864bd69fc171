import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { Host } from "../../player/host.ts";

const REFRESH_MS = 100;

/** Shows a progress bar while a program is loading from tape or saving to it. */
export function TapeProgress({ host: { player, status } }: { host: Host }): VNode | null {
  const refreshes = useSignal(0);
  const tape = player.run?.machine.tape;
  const isShown = tape?.isLoading && status.pauses.value.length === 0;
  // Reading `status.seconds` renders this when a load begins. That changes only once a second, so a
  // timer adds more renders.
  const moment = status.seconds.value + refreshes.value;
  useEffect(() => {
    if (!isShown) return;
    const timer = setTimeout(() => refreshes.value++, REFRESH_MS);
    return () => clearTimeout(timer);
  }, [moment, isShown]);
  if (!isShown) return null;
  return (
    <label class="card" style={{ alignSelf: "end", alignItems: "center", marginBottom: "8px" }}>
      {tape.isRecording
        ? (
          <>
            Saving to tape <progress key="saving" />
          </>
        )
        : (
          <>
            Loading the tape <progress max={tape.lengthSeconds} value={tape.seconds} />
          </>
        )}
    </label>
  );
}
