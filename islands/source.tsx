import type { VNode } from "preact";
import type { MachineId } from "../emu/machine.ts";
import type { DownloadForm } from "../files/downloads.ts";

export default function Source(
  { url }: { url: string; machine: MachineId; downloads: DownloadForm[] },
): VNode {
  return (
    <p>
      <a href={url}>The source</a>
    </p>
  );
}
