/** Opens the files that a user hands over. The code that reads them loads on demand. */

import { showPlayer } from "../manual.ts";
import { type Notice, notify } from "../notices.ts";
import { faultIn, type Library } from "./library.ts";

/** Resolves to a notice for the user, if any. A file that cannot be opened changes nothing. */
export async function open(library: Library, files: readonly File[]): Promise<Notice | undefined> {
  try {
    return await (await import("./open_files.ts")).openFiles(library, files);
  } catch (error) {
    return faultIn(files[0].name, error);
  }
}

/**
 * Opens files and shows any notice beside the player, for callers with no message area of their
 * own.
 */
export async function openAndShow(library: Library, files: readonly File[]): Promise<void> {
  const notice = await open(library, files);
  if (!notice) return;
  notify(notice);
  showPlayer(library.host.player);
}
