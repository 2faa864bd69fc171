import type { VNode } from "preact";
import { MachineOptions, Menu } from "../components/files/menu.tsx";
import { Picker } from "../components/files/picker.tsx";
import { useLibrary } from "../components/files/use_library.ts";
import type { MachineId } from "../emu/machine.ts";
import { openAndShow } from "../player/library/open.ts";
import { barDialog } from "../player/library/questions.ts";

/**
 * The bar under the screen of `play/`. It opens a file, picks a pad or a machine, and shows the
 * disc.
 */
export default function FileBar({ machine: first }: { machine: MachineId }): VNode {
  const { library, parts } = useLibrary();
  const entry = library?.playing.value;
  const run = library?.host.session.round.value?.run;
  return (
    <div class="file-bar">
      <Picker primary take={library && ((files) => openAndShow(library, files))}>
        Open a file
      </Picker>
      {entry && parts
        ? <parts.FileMenu library={library} entry={entry} />
        : (
          <Menu library={library} label="Machine" value={run?.cartridge.game.machine ?? first}>
            <MachineOptions />
          </Menu>
        )}
      {(!run || run.discs) && (
        <button
          type="button"
          disabled={!run}
          onClick={() => barDialog.value = "disc"}
        >
          {run && !run.machine.drive ? "Tape" : "Disc"}
        </button>
      )}
      {entry && (
        <button
          type="button"
          onClick={async () =>
            (await import("../components/teach/library_teach.ts")).teachPlayingFile(library!)}
        >
          Teach
        </button>
      )}
    </div>
  );
}
