/**
 * This folder is the interface for the user's own files, discs and ROMs. This file gathers the
 * parts that a bare machine does not need, which load once the machine is running.
 */

import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { MACHINE_IDS } from "../../emu/machines.ts";
import { discChanges } from "../../player/library/disc_store.ts";
import { romChanges } from "../../player/library/firmware.ts";
import { betterMachineNotice } from "../../player/library/interpreters.ts";
import type { Library } from "../../player/library/library.ts";
import { followOpenLinks } from "../../player/library/linked_file.ts";
import { barDialog } from "../../player/library/questions.ts";
import { notify } from "../../player/notices.ts";
import { companion } from "../player/beside.tsx";
import { Companion } from "./companion.tsx";
import { DiscDialog } from "./disc_dialog.tsx";
import { Questions } from "./questions.tsx";
import { RomSwitch } from "./rom_switch.tsx";
import { useLoaded } from "./use_loaded.ts";

export { FileMenu } from "./file_menu.tsx";
export { ReadmeOriginal, ReadmeText } from "./readme_text.tsx";
export { Shelf } from "./shelf.tsx";

export function RomSwitches({ library: { host } }: { library: Library }): VNode {
  return (
    <>{MACHINE_IDS.map((id) => <RomSwitch key={id} host={host} machine={id} scope="machine" />)}</>
  );
}

/** Renders the library's dialogs, and adds its offers and the readme to the player. */
export function Services({ library }: { library: Library }): VNode {
  const { host } = library;
  const dialog = barDialog.value;
  const editor = useLoaded(() => dialog === "pad" ? import("./pad_dialog.tsx") : undefined, [
    dialog,
  ]);
  useEffect(() => {
    companion.value = <Companion library={library} />;
    host.afterImport.add(() => (romChanges.value++, void discChanges.value++));
    if (!library.home) followOpenLinks(library);
  }, []);
  const playing = library.playing.value;
  useEffect(() => {
    if (!playing || library.home) return;
    const { bytes } = host.session.cartridge.value!.media!;
    // If the code for this offer fails to load, the offer is simply not made.
    betterMachineNotice(library, playing, bytes).then((offer) => offer && notify(offer), () => {});
  }, [playing?.id]);
  const close = (): void => void (barDialog.value = undefined);
  return (
    <>
      {dialog === "pad" && editor && <editor.PadDialog {...{ library, close }} />}
      {dialog === "disc" && host.session.round.value?.run.discs && (
        <DiscDialog {...{ library, close }} />
      )}
      <Questions host={host} />
    </>
  );
}
