import { join } from "node:path";

/** A path within Inlay's own sources, wherever it is run from. */
export function ownPath(...parts: string[]): string {
  return join(import.meta.dirname!, "..", ...parts);
}
