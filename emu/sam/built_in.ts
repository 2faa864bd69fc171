/** The SAM with its built-in firmware and no disc: all that a game's page needs. */

import { InputError } from "../errors.ts";
import type { StartMachine } from "../machine.ts";
import { Board } from "./board.ts";
import { BuiltInFirmware } from "./firmware/index.ts";
import { toMachine } from "./machine.ts";

export const BUILT_IN = "built-in";

export const start: StartMachine = ({ media, seed }) => {
  if (media && media.kind !== "program") throw new InputError(`this SAM takes no ${media.kind}`);
  const board = new Board();
  const firmware = new BuiltInFirmware(board);
  if (seed !== undefined) firmware.seed(seed);
  if (media) firmware.load(media.bytes);
  return toMachine(board, firmware, { firmwareName: BUILT_IN, parts: { firmware } });
};
