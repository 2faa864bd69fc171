import type { VNode } from "preact";
import { extensionOf } from "../../emu/files/downloads.ts";
import type { DiscMedia } from "../../emu/media/disc_set.ts";
import type { Host } from "../../player/host.ts";
import {
  changedDisc,
  discChanges,
  discKeyOf,
  earlierDiscs,
  setDiscsAside,
} from "../../player/library/disc_store.ts";
import { notify, reasonOf } from "../../player/notices.ts";
import { ownDiscs } from "../../player/run/disc_changer.ts";
import { OWN_GAME } from "../../player/run/round_kind.ts";
import { DATABASE_KEYS } from "../../player/store/keys.ts";
import { DownloadButton } from "./download_button.tsx";
import { useLoaded } from "./use_loaded.ts";
import { whenOf } from "./when.ts";

const EARLIER_DISCS_SHOWN = 5;

interface Props {
  host: Host;
  /** The library's name for the disc in the drive, or for the game that it belongs to. */
  name?: string;
}

/**
 * Offers downloads of the disc in the drive (changed, original and earlier), and a way to revert
 * it.
 */
export function DiscActions({ host: { session }, name }: Props): VNode | null {
  const cartridge = session.cartridge.value!;
  const { run } = session.round.value!;
  const { inDrive } = run.discs!;
  const own = ownDiscs(run.cartridge);
  const index = own.findIndex(({ id }) => id === inDrive);
  const original = own[index];
  const id = original ? cartridge.id : inDrive;
  const key = original ? discKeyOf(run.cartridge, index) : DATABASE_KEYS.disc(id);
  const [changed, earlier] = useLoaded(
    () => Promise.all([changedDisc(session.store, key), earlierDiscs(session.store, id)]),
    [key, discChanges.value],
  ) ?? [];
  if (!earlier) return null;

  const offer = (label: string, bytes: Uint8Array, suffix: string, when?: number): VNode => (
    <DownloadButton
      key={when}
      name={name ?? cartridge.game.title}
      ending={`${original?.label ? ` (${original.label})` : ""}${suffix}.${
        extensionOf(cartridge.game.machine, { kind: "disc", bytes })
      }`}
      bytes={bytes}
      savedAt={when}
    >
      {label}
    </DownloadButton>
  );
  const revert = async (): Promise<void> => {
    try {
      await session.saveNow();
      await setDiscsAside(session.store, id);
      // The chosen program may be one that only the changed disc had.
      await session.restart().catch(() =>
        session.start(OWN_GAME, {
          ...cartridge,
          media: { ...cartridge.media as DiscMedia, start: undefined },
        })
      ).then(notify);
    } catch (error) {
      notify({ text: `The disc was not put back: ${reasonOf(error)}.`, tone: "bad" });
    }
  };
  return (
    <>
      <p>
        {changed
          ? `Last written to on ${whenOf(changed.savedAt)}.${
            original ? " The original is kept too." : ""
          }`
          : "Whatever is saved on it will be kept."}
      </p>
      <div class="row">
        {changed && offer("Download the changed disc", changed.bytes, " (changed)")}
        {original && offer("Download the original", original.bytes, "")}
        {original && changed && (
          <button type="button" class="button" onClick={revert}>
            {own.length > 1 ? "Go back to the originals" : "Go back to the original"}
          </button>
        )}
        {earlier.slice(0, EARLIER_DISCS_SHOWN).map(({ bytes, savedAt }) =>
          offer("Download an earlier disc", bytes, " (earlier)", savedAt)
        )}
      </div>
    </>
  );
}
