import { MAX_ARCHIVE_FILES } from "../../emu/files/limits.ts";

/**
 * Lists the files in dropped folders, each named by its path. It stops at one file more than the
 * limit, so that the caller can tell that there were too many.
 */
export async function filesUnder(dropped: FileSystemEntry[]): Promise<File[]> {
  const files: File[] = [];
  const queue = [...dropped];
  for (const entry of queue) {
    if (files.length > MAX_ARCHIVE_FILES) break;
    if (entry.isDirectory) queue.push(...await entriesIn(entry as FileSystemDirectoryEntry));
    else {
      const file = await new Promise<File>((...ends) =>
        (entry as FileSystemFileEntry).file(...ends)
      );
      files.push(new File([file], entry.fullPath.slice(1)));
    }
  }
  return files;
}

/**
 * Reads in a loop, since a browser's directory reader gives only about a hundred entries at a time.
 */
async function entriesIn(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  for (const entries: FileSystemEntry[] = [];;) {
    const more = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    if (more.length === 0) return entries.filter(({ name }) => !name.startsWith("."));
    entries.push(...more);
  }
}
