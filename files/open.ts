/** Turns a user's file into something to run. The page and the command line both use this. */

import { InputError } from "../emu/errors.ts";
import type { MachineId, Media } from "../emu/machine.ts";
import { loadFormats, MACHINE_IDS } from "../emu/machines.ts";
import { checkSize } from "./limits.ts";

export interface OpenedFile {
  machine: MachineId;
  media: Media;
  /** The listing or assembler source, if the file was text. */
  source?: string;
}

export async function openFile(bytes: Uint8Array, machine?: MachineId): Promise<OpenedFile> {
  checkSize(bytes.length);
  for (const candidate of machine ? [machine] : MACHINE_IDS.toReversed()) {
    const media = (await loadFormats(candidate)).recognise(bytes);
    if (media) return { machine: candidate, media };
  }
  if (!machine) throw new InputError("cannot tell which machine this is for");
  const source = new TextDecoder().decode(bytes).replace(/\r\n?/g, "\n");
  const { compile } = await loadFormats(machine);
  return { machine, media: { kind: "program", bytes: compile(source) }, source };
}
