import type { VNode } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import type { Host } from "../../player/host.ts";
import { Library } from "../../player/library/library.ts";
import { DiscPanel } from "./disc_panel.tsx";
import { Questions } from "./questions.tsx";
import { Shelf } from "./shelf.tsx";

/** The user's copy of a page's game. `files` are the latest that the user has handed over. */
export function OwnCopy({ host, files }: { host: Host; files?: File[] }): VNode {
  const library = useMemo(() => new Library(host, host.session.published), []);
  useEffect(() => void library.resume(files === undefined), []);
  useEffect(() => void (files && library.openAndShow(files)), [files]);
  const entry = library.remembered.value;
  const playing = library.playing.value;
  return (
    <>
      {entry && <Shelf library={library} entries={[entry]} />}
      {playing && (
        <button type="button" class="button" onClick={() => library.goHome()}>
          Back to our version
        </button>
      )}
      {playing?.kind === "disc" && <DiscPanel library={library} entry={playing} />}
      <Questions host={host} />
    </>
  );
}
