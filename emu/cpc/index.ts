import type { StartMachine } from "../machine.ts";
import { Amsdos, blankDisc } from "../media/amsdos.ts";
import { startingMedia } from "../media/disc_set.ts";
import { encodeDsk, parseDsk } from "../media/dsk.ts";
import { Floppy } from "../media/floppy.ts";
import { parseTape } from "../media/tape/image.ts";
import { parseSna, type Snapshot } from "../media/sna.ts";
import { startBuiltIn } from "./built_in.ts";
import { fitCassette } from "./cassette.ts";
import { BOOT_COMMAND, programFor } from "./catalogue.ts";
import { fitDiscInterface, floppyFor } from "./disc_interface.ts";
import { attachDisc, runCommand } from "./firmware/disc.ts";
import { addRareEntries } from "./firmware/rare/index.ts";
import { startGenuine } from "./genuine.ts";
import { chooseRoms, type RomSet } from "./roms.ts";
import { layoutIn, modelOf } from "./snapshot/layouts.ts";
import { loadSnapshot } from "./snapshot/load.ts";
import { Resumption } from "./snapshot/resume.ts";

export { blankDisc };

/** One model's firmware in memory would crash in another's ROMs, which the built-in firmware need not. */
function romsFor(images: readonly Uint8Array[], snapshot?: Snapshot): RomSet | undefined {
  const model = snapshot && `CPC ${modelOf(snapshot)}`;
  const roms = chooseRoms(images, model);
  return snapshot && layoutIn(snapshot.ram) && roms.model.name !== model ? undefined : roms;
}

export const start: StartMachine = (given) => {
  const options = { ...given, media: given.media && startingMedia(given.media) };
  const { roms, media, disc, savedTape, seed } = options;
  const snapshot = media?.kind === "snapshot" ? parseSna(media.bytes) : undefined;
  const genuine = roms?.length && romsFor(roms, snapshot);
  if (genuine) return startGenuine(genuine, options, snapshot);
  const tape = media?.kind === "tape" ? parseTape(media.bytes) : undefined;
  // BASIC's file commands come with the drive.
  const floppy = floppyFor(media, disc) ?? (tape && blankDisc());
  return startBuiltIn(seed, (firmware, board) => {
    addRareEntries(firmware);
    if (floppy || snapshot) {
      fitDiscInterface(board, floppy);
      const amsdos = new Amsdos(floppy ?? new Floppy([], encodeDsk));
      attachDisc(firmware, amsdos, fitCassette(board, { program: tape, saved: savedTape }));
    }
    if (snapshot) {
      loadSnapshot(board, snapshot);
      return { runner: board.parts.resumption = new Resumption(board, firmware) };
    }
    if (media?.kind === "program") firmware.runProgram(media.bytes);
    if (tape) runCommand(firmware, 'RUN"');
    const name = media?.kind === "disc" && floppy && programFor(media, floppy);
    if (name) runCommand(firmware, name === BOOT_COMMAND ? name : `RUN"${name}`);
  }, floppy?.inDrive(parseDsk));
};
