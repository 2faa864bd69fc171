/** The SAM with either firmware and any media. */

import { Wd1772 } from "../chips/wd1772.ts";
import { InputError } from "../errors.ts";
import type { Machine, StartMachine, StartOptions } from "../machine.ts";
import { type DiscMedia, startingMedia } from "../media/disc_set.ts";
import type { Floppy } from "../media/floppy.ts";
import { MGT_BYTES } from "../media/mgt.ts";
import { FileSystem } from "../media/samdos.ts";
import { parseTape } from "../media/tape/image.ts";
import { Dos } from "./basic/dos.ts";
import { Board } from "./board.ts";
import { BUILT_IN } from "./built_in.ts";
import { fitCassette } from "./cassette.ts";
import { fileToStart, floppyFor, parseDisc } from "./discs.ts";
import { bootsItsOwnCode, runBootSector, showDos } from "./dos/boot.ts";
import { Hooks } from "./dos/hooks.ts";
import { BuiltInFirmware } from "./firmware/index.ts";
import { startGenuine } from "./genuine.ts";
import { toMachine } from "./machine.ts";
import { fitRomCalls } from "./rom_calls/index.ts";
import { firstFileOn } from "./tapes.ts";

export { MGT_BYTES };

export const start: StartMachine = (given) => {
  const options = { ...given, media: given.media && startingMedia(given.media) };
  const { media, roms } = options;
  if (media?.kind === "snapshot") throw new InputError("the SAM Coupé takes no snapshots");
  return roms?.length ? startGenuine(roms, options) : startBuiltIn(options);
};

function startBuiltIn({ media, disc, savedTape, seed }: StartOptions): Machine {
  const tape = media?.kind === "tape" ? parseTape(media.bytes) : undefined;
  // The DOS is what reads a tape, so it needs a disc.
  const floppy = floppyFor(media, disc ?? (tape && new Uint8Array(MGT_BYTES)));
  const board = new Board();
  const deck = floppy && fitCassette(board, { program: tape, saved: savedTape });
  const firmware = new BuiltInFirmware(board);
  const drive = floppy && { controller: new Wd1772(floppy), hooks: new Hooks(board, floppy) };
  board.disc = drive?.controller;
  const dos = firmware.extend((basic) => {
    fitRomCalls(basic, drive?.hooks);
    if (floppy && media?.kind === "disc") showDos(basic, floppy);
    return basic.dos = floppy && deck && new Dos(basic, floppy, deck);
  });
  if (seed !== undefined) firmware.seed(seed);

  const firstOnTape = tape && firstFileOn(tape);
  if (media?.kind === "program") firmware.load(media.bytes);
  if (dos && firstOnTape) firmware.start(() => dos.start(firstOnTape.name));
  if (dos && floppy && media?.kind === "disc") startDisc(firmware, dos, floppy, media);
  return toMachine(board, firmware, {
    firmwareName: BUILT_IN,
    parts: { firmware },
    driveParts: drive,
    drive: floppy?.inDrive(parseDisc),
  });
}

function startDisc(firmware: BuiltInFirmware, dos: Dos, floppy: Floppy, media: DiscMedia): void {
  if (media.start === undefined && bootsItsOwnCode(parseDisc(media.bytes))) {
    return firmware.start((basic) => runBootSector(basic, floppy));
  }
  const file = fileToStart(new FileSystem(floppy), media);
  if (file) firmware.start(() => dos.start(file.name));
}
