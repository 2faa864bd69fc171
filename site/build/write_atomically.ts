import { randomUUID } from "node:crypto";
import { renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** Leaves either the whole new file or what was there before, even if the process is killed. */
export function writeAtomically(path: string, content: Uint8Array | string): void {
  const scratch = join(dirname(path), `.inlay-${randomUUID()}`);
  try {
    writeFileSync(scratch, content, { flush: true });
    renameSync(scratch, path);
  } finally {
    rmSync(scratch, { force: true });
  }
}
