import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Inlay looks in a game folder's parent, so the tests' folders have a parent of their own. */
let root: string | undefined;

/** Makes an empty folder, which is removed when the test file or script ends. */
export function tempDir(): string {
  root ??= mkdtempSync(join(tmpdir(), "inlay-"));
  return mkdtempSync(join(root, "t"));
}

/** A script that may throw calls this itself, since an uncaught error skips the unload event. */
export function removeTempDirs(): void {
  if (root) rmSync(root, { recursive: true, maxRetries: 3 });
  root = undefined;
}

addEventListener("unload", removeTempDirs);
