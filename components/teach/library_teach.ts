/** Opens the Teach panel on `play/`. Nothing loads this until the user asks for the panel. */

import type { Library } from "../../player/library/library.ts";
import { pageData } from "../../player/page_data.ts";
import { libraryNotebook } from "../../player/teach/library_notebook.ts";
import { openTeach } from "./panel.tsx";

let styles: Promise<unknown> | undefined;

export async function teachPlayingFile(library: Library): Promise<void> {
  styles ??= new Promise((onload, onerror) => {
    const link = { rel: "stylesheet", href: pageData().app!.teachStyles, onload, onerror };
    document.head.append(Object.assign(document.createElement("link"), link));
  }).catch(() => {
    styles = undefined;
    throw new Error("part of this site could not be loaded");
  });
  await styles;
  await openTeach(library.host, libraryNotebook(library));
}
