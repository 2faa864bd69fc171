import type { VNode } from "preact";
import { MACHINES } from "../../emu/machines.ts";
import type { Host } from "../../player/host.ts";
import { changedDisc, discChanges, setTapeAside } from "../../player/library/disc_store.ts";
import { notify, reasonOf } from "../../player/notices.ts";
import { DATABASE_KEYS } from "../../player/store/keys.ts";
import { DownloadButton } from "./download_button.tsx";
import { useLoaded } from "./use_loaded.ts";
import { whenOf } from "./when.ts";

/**
 * Offers the tape that the game has saved to. On a machine with a drive, a blank tape shows
 * nothing.
 */
export function TapeActions(
  { host: { session }, name }: { host: Host; name?: string },
): VNode | null {
  const { run: { machine, cartridge: { id, game } } } = session.round.value!;
  const tape = useLoaded(() => changedDisc(session.store, DATABASE_KEYS.tape(id)), [
    id,
    discChanges.value,
  ]);
  if (!tape && machine.drive) return null;
  const startAnother = async (): Promise<void> => {
    try {
      await session.saveNow();
      await setTapeAside(session.store, id);
      notify(await session.restart());
    } catch (error) {
      notify({ text: `The tape was not changed: ${reasonOf(error)}.`, tone: "bad" });
    }
  };
  const ending = ` (saved).${MACHINES[game.machine].tapeExtension}`;
  return (
    <>
      <h3>The tape</h3>
      <p>
        {tape
          ? `Last saved to on ${whenOf(tape.savedAt)}.`
          : "Whatever is saved on it will be kept."}
      </p>
      {tape && (
        <div class="row">
          <DownloadButton name={name ?? game.title} ending={ending} bytes={tape.bytes}>
            Download the tape
          </DownloadButton>
          <button type="button" class="button" onClick={startAnother}>
            Restart with a blank tape
          </button>
        </div>
      )}
    </>
  );
}
