import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { PasteBox } from "../components/files/paste_box.tsx";
import { Picker } from "../components/files/picker.tsx";
import { useLibrary } from "../components/files/use_library.ts";
import { useLoaded } from "../components/files/use_loaded.ts";
import {
  listenForDrops,
  listenForLaunches,
  listenForPastes,
} from "../player/library/incoming_files.ts";
import { openAndShow } from "../player/library/open.ts";

/** The interactive sections of `play/`: opening files, the library and the ROMs. */
export default function Library(): VNode {
  const { library, parts } = useLibrary();
  const take = library && ((files: File[]): void => void openAndShow(library, files));
  const entries = library?.entries.value ?? [];
  const playing = library?.playing.value;
  const taught = library?.taught.value;
  const hasManual = Boolean(taught?.manual);
  const manual = useLoaded(
    () => hasManual ? import("../components/teach/taught_manual.tsx") : undefined,
    [hasManual],
  );
  const readme = parts && !hasManual && library?.readme.value;
  const game = library?.host.session.cartridge.value?.game;

  useEffect(() => {
    if (!take) return;
    for (const listen of [listenForDrops, listenForPastes, listenForLaunches]) listen(take);
  }, [library]);
  useEffect(() => {
    if (!game) return;
    document.body.dataset.machine = game.machine;
    const spine = document.getElementById("now-playing")!;
    spine.textContent = playing?.name ?? "Your own files";
    spine.classList.toggle("file-name", playing !== undefined);
    const turn = document.querySelector<HTMLAnchorElement>(".to-manual")!;
    turn.hash = readme || hasManual ? "readme" : "library";
    turn.firstChild!.textContent = readme || hasManual ? "Manual" : "Library";
  }, [game, playing, readme, hasManual]);

  return (
    <>
      {manual && hasManual && (
        <manual.TaughtManual key={playing!.id} host={library!.host} taught={taught!} />
      )}
      {readme && (
        <section id="readme">
          <h2>Its manual</h2>
          <parts.ReadmeText text={readme.text} />
          <parts.ReadmeOriginal readme={readme} />
        </section>
      )}
      <section key="open" id="open">
        <h2>Open a file</h2>
        <p>
          Choose one, drop it on this page, or paste it. Its content says which machine it is for.
          Open a game’s parts and its readme together.
        </p>
        <div class="row">
          <Picker primary take={take}>Choose files</Picker>
          <Picker folder take={take}>Choose a folder</Picker>
        </div>
        <PasteBox library={library} />
      </section>
      <section key="library" id="library">
        <h2>Library</h2>
        {parts && entries.length > 0
          ? <parts.Shelf library={library!} entries={entries} />
          : <p>What you open is kept here, on this device, and plays offline.</p>}
      </section>
      <section key="roms" id="roms">
        <h2>Genuine ROMs</h2>
        <p>
          Most programs run on the built-in firmware. For those that say they need more, add the
          ROMs of a machine that you own.
        </p>
        {parts && <parts.RomSwitches library={library!} />}
      </section>
      {parts && <parts.Services key="services" library={library!} />}
    </>
  );
}
