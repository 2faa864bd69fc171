import type { VNode } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import type { Host } from "../../player/host.ts";
import { Library } from "../../player/library/library.ts";
import { openAndShow } from "../../player/library/open.ts";
import { barDialog } from "../../player/library/questions.ts";
import { Services, Shelf } from "./library_parts.tsx";

/**
 * Plays the user's own copy of a page's game. `files` are the ones that they picked most recently.
 */
export function OwnCopy({ host, files }: { host: Host; files?: File[] }): VNode {
  const library = useMemo(() => new Library(host, host.session.published), []);
  useEffect(() => void library.resume(files === undefined), []);
  useEffect(() => void (files && openAndShow(library, files)), [files]);
  const entry = library.remembered.value;
  return (
    <>
      {entry && <Shelf library={library} entries={[entry]} />}
      {library.playing.value && (
        <div class="row">
          <button type="button" class="button" onClick={() => library.goHome()}>
            Back to our version
          </button>
          {host.session.round.value?.run.discs && (
            <button
              type="button"
              class="button"
              onClick={() => barDialog.value = "disc"}
            >
              {host.session.round.value.run.machine.drive ? "Disc" : "Tape"}
            </button>
          )}
        </div>
      )}
      <Services library={library} />
    </>
  );
}
