import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { iosPlace } from "../player/pwa/ios.ts";
import { OfflineApp, type Readiness, savedGames } from "../player/pwa/offline.ts";
import { localKeys } from "../player/store/local_store.ts";

interface Props {
  byChoice: boolean;
  bundle?: string;
  savesUrl: string;
}

const WORDS: Record<Readiness, string> = {
  "unknown": "",
  "saving": "Saving for offline…",
  "ready": "Ready offline",
  "not-chosen": "Not saved for offline",
  "failed": "Not saved for offline yet",
};

/**
 * Shows whether the site is saved for offline use. It has at most one button, so its height never
 * changes.
 */
export default function Offline({ byChoice, bundle, savesUrl }: Props): VNode {
  const app = useMemo(() => new OfflineApp(bundle, byChoice), []);
  const isNewIosApp = useSignal(false);
  useEffect(() => {
    isNewIosApp.value = !bundle && iosPlace() === "app" && localKeys().length === 0;
    app.start();
  }, []);
  const readiness = app.readiness.value;
  const count = bundle || readiness !== "not-chosen" ? 0 : savedGames.value?.length;
  const keeping = !byChoice ? "Try again" : bundle ? "Save this game" : "Save all games";
  return (
    <div class="offline">
      <p role="status" data-offline={readiness}>
        {count ? `${count} ${count > 1 ? "games" : "game"} saved for offline` : WORDS[readiness]}
      </p>
      {app.updateIsWaiting.value
        ? (
          <button type="button" class="button" onClick={() => app.update()}>
            Update to the new version
          </button>
        )
        : isNewIosApp.value
        ? <a class="button" href={savesUrl}>Import saves from Safari</a>
        : readiness === "ready" && byChoice
        ? (
          <button type="button" class="button" onClick={() => app.remove()}>
            Remove offline {bundle ? "copy" : "copies"}
          </button>
        )
        : (readiness === "not-chosen" || readiness === "failed") &&
          <button type="button" class="button" onClick={() => app.keep()}>{keeping}</button>}
    </div>
  );
}
