import type { ComponentChildren, VNode } from "preact";
import { MACHINES } from "../../emu/machines.ts";
import { download } from "../../player/links/share.ts";
import { whenOf } from "./when.ts";

interface Props {
  /** The name of the game, or of the file that it came in. */
  name: string;
  /** The end of the download's file name, such as " (changed).dsk". */
  ending: string;
  bytes: Uint8Array;
  savedAt?: number;
  children: ComponentChildren;
}

const EXTENSIONS = Object.values(MACHINES).flatMap(({ fileTypes }) =>
  Object.values(fileTypes).flat()
);

/** Downloads a disc or a tape. */
export function DownloadButton({ name, ending, bytes, savedAt, children }: Props): VNode {
  // Only a known extension is dropped, since "Game v1.2" has none.
  const extension = EXTENSIONS.find((each) => name.toLowerCase().endsWith(each)) ?? "";
  const file = name.slice(0, name.length - extension.length) + ending;
  const content = (): Blob => new Blob([bytes.slice()], { type: "application/octet-stream" });
  return (
    <button type="button" class="button" onClick={() => download(file, content())}>
      {children} {savedAt && <small>{whenOf(savedAt)}</small>}
    </button>
  );
}
