import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { useHost } from "../components/use_host.ts";

/** A link to the game's source. Once hydrated, it is a button that loads and opens the editor. */
export default function Source({ url }: { url: string }): VNode {
  const host = useHost();
  const editor = useSignal<VNode | undefined>();
  const failed = useSignal(false);
  const heading = useRef<HTMLHeadingElement>(null);

  const open = async (): Promise<void> => {
    try {
      editor.value ??= await (await import("../components/editor/editor.tsx")).openEditor(
        host!,
        url,
      );
      heading.current!.focus({ preventScroll: true });
      requestAnimationFrame(() => heading.current!.scrollIntoView());
    } catch {
      failed.value = true;
    }
  };
  return (
    <>
      <h2 id="the-source" ref={heading} tabIndex={host && -1}>The source</h2>
      {editor.value ?? (
        <p>
          {host
            ? <button type="button" class="button" onClick={open}>Read and edit the source</button>
            : <a class="button" href={url}>Read the source</a>}
          {failed.value && <span role="alert">It could not be loaded. Check the connection.</span>}
        </p>
      )}
    </>
  );
}
