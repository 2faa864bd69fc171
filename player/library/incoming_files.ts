/** Listens for files that are dropped, pasted, shared or opened by the operating system. */

import { pageData } from "../page_data.ts";
import { takeSharedFiles } from "../pwa/shared_files.ts";

type Take = (files: File[]) => void;

interface LaunchQueue {
  setConsumer(consume: (launch: { files: FileSystemFileHandle[] }) => void): void;
}

/** While a file is dragged over the page, its root has `data-dropping`. */
export function listenForDrops(take: Take): void {
  const show = (on: boolean): void =>
    void document.documentElement.toggleAttribute("data-dropping", on);
  const holdsFiles = (event: DragEvent): boolean =>
    event.dataTransfer?.types.includes("Files") === true;
  addEventListener("dragover", (event) => {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    show(true);
  });
  addEventListener("dragleave", ({ relatedTarget }) => relatedTarget || show(false));
  addEventListener("drop", (event) => {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    show(false);
    const { files, items } = event.dataTransfer!;
    const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
    if (!entries.some(({ isDirectory }) => isDirectory)) return take([...files]);
    import("./dropped_folders.ts").then(({ filesUnder }) => filesUnder(entries)).then(take);
  });
}

export function listenForPastes(take: Take): void {
  addEventListener("paste", (event) => {
    const { clipboardData, target } = event as ClipboardEvent;
    if (!clipboardData || (target as Element).closest?.("textarea, input:not([type=file])")) return;
    const text = clipboardData.getData("text/plain");
    // When there is text, image files are ignored, since a word processor also offers a picture of
    // the text. Other files win over the text, which from a file manager is only the file's name.
    const files = [...clipboardData.files].filter(({ type }) =>
      !text || !type.startsWith("image/")
    );
    if (files.length > 0) take(files);
    else if (text.trim()) take([new Paste(text)]);
  });
}

/** A listing that was pasted, named after its title or opening remark if it has one. */
export class Paste extends File {
  constructor(text: string) {
    const first = text.trim().slice(0, 80).split(/[\r\n]/)[0];
    const [, title] = first.match(/^(?:\d+ *(?:REM\b|')|;|(?=\p{L}))[\s*=-]*(\p{L}[^*=:/]*)/iu) ??
      [];
    super([text], title?.trim() ?? "Pasted listing");
  }
}

/** Listens for files that the operating system opens with the installed app, or shares with it. */
export function listenForLaunches(take: Take): void {
  takeSharedFiles(`${pageData().base}play/`).then((files) => files.length > 0 && take(files));
  (globalThis as { launchQueue?: LaunchQueue }).launchQueue?.setConsumer(async ({ files }) => {
    if (files.length > 0) take(await Promise.all(files.map((handle) => handle.getFile())));
  });
}
