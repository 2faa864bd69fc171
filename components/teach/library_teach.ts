/** Opens the Teach panel on `play/`. Nothing loads this until the user asks for the panel. */

import type { Library } from "../../player/library/library.ts";
import { libraryNotebook } from "../../player/teach/library_notebook.ts";
import { openTeach } from "./panel.tsx";

export function teachPlayingFile(library: Library): Promise<void> {
  return openTeach(library.host, libraryNotebook(library));
}
