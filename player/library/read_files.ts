/** Reads the files that the user picks, drops or pastes. */

import type { Member } from "../../emu/files/archive.ts";
import {
  checkSize,
  MAX_ARCHIVE_FILES,
  MAX_BATCH_BYTES,
  MAX_FILE_BYTES,
} from "../../emu/files/limits.ts";
import type { Contents } from "../../emu/files/open.ts";
import { InputError } from "../../emu/errors.ts";
import type { MachineId } from "../../emu/machine.ts";
import { reasonOf } from "../notices.ts";

/**
 * Reads and recognises files. A file that cannot be used is listed in `faults`, and nothing is
 * thrown.
 */
export async function readFiles(files: readonly File[], machine?: MachineId): Promise<Contents> {
  const opener = import("../../emu/files/open.ts");
  const members: Member[] = [];
  const faults: string[] = [];
  try {
    checkBatch(files);
  } catch (error) {
    return { programs: [], roms: [], faults: [`These files: ${reasonOf(error)}`] };
  }
  for (const file of files) {
    const name = file.webkitRelativePath || file.name;
    try {
      checkSize(file.size);
      members.push({ name, bytes: await read(file) });
    } catch (error) {
      faults.push(`${name}: ${reasonOf(error)}`);
    }
  }
  const contents = await (await opener).examineAll(members, machine);
  return { ...contents, faults: [...faults, ...contents.faults] };
}

function checkBatch(files: readonly File[]): void {
  if (files.length > MAX_ARCHIVE_FILES) {
    throw new InputError(`there are more than the limit of ${MAX_ARCHIVE_FILES}`);
  }
  const sizes = files.map(({ size }) => size).filter((size) => size <= MAX_FILE_BYTES);
  checkSize(sizes.reduce((sum, size) => sum + size, 0), MAX_BATCH_BYTES, "together they pass");
}

async function read(file: File): Promise<Uint8Array> {
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch {
    throw new InputError("it cannot be read");
  }
}
