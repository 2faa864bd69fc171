import { join } from "node:path";

/** Returns a path within Inlay's own source folder, whatever the working directory. */
export function ownPath(...parts: string[]): string {
  return join(import.meta.dirname!, "..", ...parts);
}
